"""Firebase Auth over REST: a guest or an account, and an ID token that stays fresh."""

import base64
import json
import time

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco_client.backends.appearance import Appearance, from_auth_profile
from boteco_client.backends.firebase.http import HttpClient
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.firebase_errors import (
    account_refusal,
    json_object,
    server_busy,
    sign_out_reason_from,
)

_REFRESH_EARLY_SECONDS = 300


class Auth:
    def __init__(self, project: Project, http: HttpClient) -> None:
        self._project, self._http = project, http
        self.sign_out_reason: str | None = None
        self._revoked: dict[str, Refusal] = {}
        """Refresh tokens whose user `verify` has found to be signed out."""
        self.forget_user()

    def forget_user(self) -> None:
        self.uid = self.refresh_token = self._id_token = ""
        self.appearance = Appearance()
        self.email: str | None = None
        self._refresh_at = 0.0

    async def sign_in(self, refresh_token: str | None) -> None:
        self.sign_out_reason = None
        if refresh_token:
            try:
                await self._refresh(refresh_token)
                return
            except Refusal as refusal:
                # Any other failure may be temporary, and must not cost the player their seats.
                if refusal.code != "signed_out":
                    raise
                self.sign_out_reason = sign_out_reason_from(refusal.message)
        self.forget_user()
        await self.authenticate("signUp")

    async def authenticate(self, method: str, **fields: str) -> None:
        user = await self.call(method, fields | {"returnSecureToken": True})
        self._store_tokens(user["idToken"], user["refreshToken"], user["expiresIn"])

    async def verify(self) -> None:
        """Asks Auth, as an ID token outlives a deletion or a new password by up to an hour."""
        body, refresh_token = {"idToken": await self.id_token()}, self.refresh_token
        try:
            await self.call("lookup", body)
        except Refusal as refusal:
            # An expired token is invalid too, but `sign_in` replaces it.
            if refusal.code == "signed_out" and refusal.message != "INVALID_ID_TOKEN":
                self._revoked[refresh_token] = refusal
            raise

    async def call(self, method: str, body: Json) -> Json:
        return await self._post(f"{self._project.accounts_url}:{method}", body)

    async def id_token(self) -> str:
        if time.time() > self._refresh_at:
            await self._refresh(self.refresh_token)
        return self._id_token

    def expire_token(self) -> None:
        self._refresh_at = 0

    async def _refresh(self, refresh_token: str) -> None:
        if refresh_token in self._revoked:
            raise self._revoked[refresh_token]
        grant = {"grant_type": "refresh_token", "refresh_token": refresh_token}
        user = await self._post(self._project.token_url, grant)
        self._store_tokens(user["id_token"], user["refresh_token"], user["expires_in"])

    async def _post(self, url: str, body: Json) -> Json:
        reply = await self._http.post(f"{url}?key={self._project.api_key}", body)
        answer = json_object(reply.text)
        if reply.is_success and answer:
            return answer
        match answer:
            case {"error": {"code": 400 | 401 | 403, "message": reason}}:
                raise account_refusal(reason)
        raise server_busy(reply.status_code)

    def _store_tokens(self, id_token: str, refresh_token: str, lifetime: str) -> None:
        claims = json.loads(base64.urlsafe_b64decode(id_token.split(".")[1] + "=="))
        self.uid, self.email = claims["sub"], claims.get("email")
        self.appearance = from_auth_profile(claims.get("name"), claims.get("picture"))
        self._id_token, self.refresh_token = id_token, refresh_token
        self._refresh_at = time.time() + int(lifetime) - _REFRESH_EARLY_SECONDS
