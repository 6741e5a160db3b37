"""Commands go to the callable function; documents come from snapshot listeners."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from copy import copy
from functools import partial
from http import HTTPStatus

from boteco.core.errors import Unauthenticated
from boteco.core.models import Json
from boteco_client.backends.appearance import Appearance, to_photo_url
from boteco_client.backends.firebase.auth import Auth
from boteco_client.backends.firebase.http import HttpClient
from boteco_client.backends.firebase.listener import CAUGHT_UP, document_target, list_target, listen
from boteco_client.backends.firebase.project import Project
from boteco_client.backends.firebase_errors import answer_from, json_object
from boteco_client.backends.firebase_tickets import exchange_ticket, request_ticket
from boteco_client.backends.protocol import Collection, Send, Snapshot, snapshot_of, watched_paths


class FirebaseBackend:
    def __init__(self, project: Project) -> None:
        self._project, self._http = project, HttpClient(project)
        self.auth = Auth(project, self._http)
        self.send_as_former_guest: Send | None = None

    @property
    def uid(self) -> str:
        return self.auth.uid

    @property
    def email(self) -> str | None:
        return self.auth.email

    @property
    def appearance(self) -> Appearance:
        return self.auth.appearance

    @property
    def sign_out_reason(self) -> str | None:
        return self.auth.sign_out_reason

    async def sign_in(self, credential: str | None) -> str:
        await self.auth.sign_in(credential)
        return self.auth.refresh_token

    async def add_email(self, email: str, password: str) -> str:
        await self.auth.authenticate(
            "signUp", idToken=await self.auth.id_token(), email=email, password=password
        )
        return self.auth.refresh_token

    async def sign_in_with_email(self, email: str, password: str) -> str:
        former = copy(self.auth)
        await self.auth.authenticate("signInWithPassword", email=email, password=password)
        self.send_as_former_guest = None if former.email else partial(self._call, former)
        return self.auth.refresh_token

    async def make_ticket(self, appearance: Appearance | None = None) -> str:
        return await request_ticket(self.send, appearance)

    async def redeem(self, ticket: str) -> str:
        token, appearance = await exchange_ticket(self.send, ticket)
        former = copy(self.auth)
        await self.auth.authenticate("signInWithCustomToken", token=token)
        self.auth.appearance = appearance
        self.send_as_former_guest = None if former.email else partial(self._call, former)
        return self.auth.refresh_token

    async def sign_out(self, credential: str | None = None) -> str:
        self.auth.forget_user()
        return ""

    async def verify(self) -> None:
        await self.auth.verify()

    async def set_appearance(self, appearance: Appearance) -> None:
        profile = {"displayName": appearance.name, "photoUrl": to_photo_url(appearance)}
        await self.auth.call("update", {"idToken": await self.auth.id_token(), **profile})
        self.auth.appearance = appearance

    async def reset_password(self, email: str) -> None:
        await self.auth.call("sendOobCode", {"requestType": "PASSWORD_RESET", "email": email})

    async def send(self, command: Json) -> Json:
        try:
            return await self._call(self.auth, command)
        except Unauthenticated as refusal:
            if refusal.code == "account_deleted":  # A fresh token would not help.
                raise
        # The token may have expired while the device was asleep.
        self.auth.expire_token()
        return await self._call(self.auth, command)

    async def watch(self, code: str, *, with_hand: bool = True) -> AsyncGenerator[Snapshot]:
        paths = watched_paths(code, self.uid, with_hand=with_hand)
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
                if path == CAUGHT_UP:
                    present = filter(None, documents.values())
                    yield sorted(present, key=lambda each: each["updated_at"], reverse=True)

    async def close(self) -> None:
        await self._http.close()

    async def _call(self, auth: Auth, command: Json) -> Json:
        token, url = await auth.id_token(), self._project.command_url
        reply = await self._http.post(url, {"data": command}, token=token)
        if reply.status_code == HTTPStatus.NOT_FOUND and not json_object(reply.text):
            await self._find_region()
            if (moved_to := self._project.command_url) != url:
                reply = await self._http.post(moved_to, {"data": command}, token=token)
        return answer_from(reply.status_code, reply.text)

    async def _find_region(self) -> None:
        """The function may have moved since this app was built, and the site says where it is."""
        if not self._project.is_emulated:
            settings = await self._http.get(f"{self._project.site}/settings.json")
            self._project = self._project.in_region(json_object(settings.text).get("region"))
