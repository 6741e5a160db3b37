"""JSON over HTTP, as Firebase Auth and callable functions speak it."""

from functools import cache
from ssl import SSLContext

import httpx

from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco_client.backends.firebase.project import Project

# A cold function can take many seconds.
_TIMEOUT_SECONDS = 40


class HttpClient:
    def __init__(self, project: Project) -> None:
        self._client = httpx.AsyncClient(
            timeout=_TIMEOUT_SECONDS, verify=_certificates(), trust_env=not project.is_emulated
        )

    async def get(self, url: str) -> httpx.Response:
        return await self._send(self._client.build_request("GET", url))

    async def post(self, url: str, body: Json, *, token: str | None = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return await self._send(self._client.build_request("POST", url, json=body, headers=headers))

    async def close(self) -> None:
        await self._client.aclose()

    async def _send(self, request: httpx.Request) -> httpx.Response:
        try:
            return await self._client.send(request)
        except httpx.HTTPError as error:
            raise Unavailable("unavailable", "Firebase did not answer.") from error


@cache
def _certificates() -> SSLContext:
    """Loads them once, as loading blocks the event loop that all pages share."""
    return httpx.create_ssl_context()
