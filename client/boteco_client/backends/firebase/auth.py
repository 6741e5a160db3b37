"""Firebase Auth over REST: an anonymous user, and an ID token that stays fresh."""

import time

from boteco.model import Json
from boteco.refusals import Unauthenticated
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.firebase.web import Web

_REFRESH_EARLY_SECONDS = 300
_USER_IS_GONE = ("INVALID_REFRESH_TOKEN", "TOKEN_EXPIRED", "USER_NOT_FOUND", "PROJECT_NUMBER_MIS")


class Auth:
    def __init__(self, project: Project, web: Web) -> None:
        self._project, self._web = project, web
        self.uid = self.refresh_token = self._id_token = ""
        self._refresh_at = 0.0

    async def sign_in(self, refresh_token: str | None) -> None:
        if refresh_token:
            try:
                return await self._refresh(refresh_token)
            except Unauthenticated as refusal:
                # Any other failure may pass, and must not cost the player their seats.
                if not refusal.message.startswith(_USER_IS_GONE):
                    raise
        user = await self._ask(f"{self._project.accounts_url}:signUp", {"returnSecureToken": True})
        self._keep(user["localId"], user["idToken"], user["refreshToken"], user["expiresIn"])
        return None

    async def id_token(self) -> str:
        if time.time() > self._refresh_at:
            await self._refresh(self.refresh_token)
        return self._id_token

    async def _refresh(self, refresh_token: str) -> None:
        grant = {"grant_type": "refresh_token", "refresh_token": refresh_token}
        user = await self._ask(self._project.token_url, grant)
        self._keep(user["user_id"], user["id_token"], user["refresh_token"], user["expires_in"])

    async def _ask(self, url: str, body: Json) -> Json:
        reply = await self._web.post(f"{url}?key={self._project.api_key}", body)
        if "error" in reply:
            raise Unauthenticated("unauthenticated", reply["error"].get("message", ""))
        return reply

    def _keep(self, uid: str, id_token: str, refresh_token: str, lifetime: str) -> None:
        self.uid, self._id_token, self.refresh_token = uid, id_token, refresh_token
        self._refresh_at = time.time() + int(lifetime) - _REFRESH_EARLY_SECONDS
