"""Commands go to the callable function; documents come from snapshot listeners."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from boteco.model import Json
from boteco.refusals import Unauthenticated
from boteco.tables.documents import hand_path, table_path
from boteco_client.backends.firebase.auth import Auth
from boteco_client.backends.firebase.listener import CAUGHT_UP, document_target, list_target, listen
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.firebase.web import Web
from boteco_client.backends.firebase_errors import refusal_from
from boteco_client.backends.protocol import Collection, Snapshot, snapshot_of


class FirebaseBackend:
    def __init__(self, project: Project) -> None:
        self._project, self._web = project, Web(project)
        self.auth = Auth(project, self._web)
        self.uid = ""
        self.email: str | None = None

    async def sign_in(self, credential: str | None) -> str:
        await self.auth.sign_in(credential)
        return self._credential()

    async def add_email(self, email: str, password: str) -> str:
        await self.auth.become(
            "signUp", idToken=await self.auth.id_token(), email=email, password=password
        )
        return self._credential()

    async def sign_in_with_email(self, email: str, password: str) -> str:
        await self.auth.become("signInWithPassword", email=email, password=password)
        return self._credential()

    async def sign_out(self) -> str:
        return await self.sign_in(None)

    async def reset_password(self, email: str) -> None:
        await self.auth.call("sendOobCode", {"requestType": "PASSWORD_RESET", "email": email})

    async def send(self, command: Json) -> Json:
        with suppress(Unauthenticated):
            return await self._call(command)
        # The token may have run out while this device's clock stood still.
        self.auth.distrust_token()
        return await self._call(command)

    async def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        paths = hand_path(code, self.uid), table_path(code)
        targets = [document_target(self._project, path) for path in paths]
        async with aclosing(listen(self._project, await self.auth.id_token(), targets)) as changes:
            async for path, data in changes:
                if data is not None:
                    yield snapshot_of(path, data)

    async def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        target = list_target(self._project, collection, self.uid)
        documents: dict[str, Json | None] = {}
        async with aclosing(listen(self._project, await self.auth.id_token(), [target])) as changes:
            async for path, data in changes:
                documents[path] = data
                if CAUGHT_UP in documents:
                    present = filter(None, documents.values())
                    yield sorted(present, key=lambda each: each["updated_at"], reverse=True)

    async def close(self) -> None:
        await self._web.close()

    async def _call(self, command: Json) -> Json:
        token = await self.auth.id_token()
        reply = await self._web.post(self._project.command_url, {"data": command}, token=token)
        if "result" in reply:
            answer: Json = reply["result"]
            return answer
        error = reply["error"] if isinstance(reply.get("error"), dict) else {}
        details = error["details"] if isinstance(error.get("details"), dict) else {}
        raise refusal_from(error.get("status", ""), error.get("message", ""), details.get("code"))

    def _credential(self) -> str:
        self.uid, self.email = self.auth.uid, self.auth.email
        return self.auth.refresh_token
