"""Commands go to the callable function; documents come from snapshot listeners."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from boteco.model import Json
from boteco.tables.documents import hand_path, table_path
from boteco_client.backends.callable_errors import refusal_from
from boteco_client.backends.firebase.auth import Auth
from boteco_client.backends.firebase.listener import document_target, listen
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.firebase.web import Web
from boteco_client.backends.protocol import Snapshot, snapshot_of


class FirebaseBackend:
    def __init__(self, project: Project) -> None:
        self._project, self._web = project, Web(project)
        self.auth = Auth(project, self._web)
        self.uid = ""

    async def sign_in(self, credential: str | None) -> str:
        await self.auth.sign_in(credential)
        self.uid = self.auth.uid
        return self.auth.refresh_token

    async def send(self, command: Json) -> Json:
        token = await self.auth.id_token()
        reply = await self._web.post(self._project.command_url, {"data": command}, token=token)
        if "result" in reply:
            answer: Json = reply["result"]
            return answer
        error = reply["error"] if isinstance(reply.get("error"), dict) else {}
        details = error["details"] if isinstance(error.get("details"), dict) else {}
        raise refusal_from(error.get("status", ""), error.get("message", ""), details.get("code"))

    async def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        paths = hand_path(code, self.uid), table_path(code)
        targets = [document_target(self._project, path) for path in paths]
        async with aclosing(listen(self._project, await self.auth.id_token(), targets)) as changes:
            async for path, data in changes:
                if data is not None:
                    yield snapshot_of(path, data)

    async def close(self) -> None:
        await self._web.close()
