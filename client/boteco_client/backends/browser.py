"""Firebase through its official JavaScript SDK, when the client runs in the browser on Pyodide."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator, Callable
from contextlib import ExitStack, aclosing
from functools import partial
from typing import Any
from urllib.parse import quote

import boteco_js
from pyodide.ffi import JsException, create_proxy

from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco_client.backends.appearance import Appearance, from_auth_profile, to_photo_url
from boteco_client.backends.firebase_errors import (
    account_refusal,
    answer_from,
    sign_out_reason_from,
)
from boteco_client.backends.firebase_tickets import exchange_ticket, request_ticket
from boteco_client.backends.protocol import (
    LIST_LIMITS,
    Collection,
    Send,
    Snapshot,
    not_a_member,
    snapshot_of,
    storage_failed,
    watched_paths,
)


async def hosted_deck(name: str) -> bytes | None:
    from pyodide.http import pyfetch  # Few visits need it, and it would delay every start.

    try:
        reply = await pyfetch(f"/decks/{quote(name, safe='')}.json")
    except OSError:
        return None
    return bytes(await reply.bytes()) if reply.ok else None


class PageStorage:
    async def get(self, key: str) -> str | None:
        stored = await self._request(key=key)
        return stored if isinstance(stored, str) else None

    async def set(self, key: str, value: str) -> None:
        await self._request(key=key, value=value)

    async def remove(self, key: str) -> None:
        await self._request(key=key, value=None)

    async def list_keys(self, prefix: str) -> list[str]:
        keys: list[str] = await self._request(prefix=prefix)
        return keys

    async def _request(self, **request: str | None) -> Any:
        try:
            return json.loads(await boteco_js.use_storage(json.dumps(request)))
        except JsException as error:
            raise storage_failed(error) from error


class BrowserBackend:
    """The SDK keeps the tokens. A credential is only the name that it keeps them under."""

    def __init__(self) -> None:
        self._sdk: Any = None
        self.uid = self._credential = ""
        self.email: str | None = None
        self.appearance = Appearance()
        self.sign_out_reason: str | None = None
        self.send_as_former_guest: Send | None = None

    async def sign_in(self, credential: str | None) -> str:
        await self._connect(credential or secrets.token_hex(8))
        user = await self._call_auth("sign_in")
        self.sign_out_reason = sign_out_reason_from(user["lost"]) if user["lost"] else None
        return self._credential

    async def add_email(self, email: str, password: str) -> str:
        await self._call_auth("add_email", email=email, password=password)
        return self._credential

    async def sign_in_with_email(self, email: str, password: str) -> str:
        was_guest = not self.email
        await self._call_auth("sign_in_with_email", email=email, password=password)
        self.send_as_former_guest = (
            partial(self._call_function, "send_as_former") if was_guest else None
        )
        return self._credential

    async def make_ticket(self, appearance: Appearance | None = None) -> str:
        return await request_ticket(self.send, appearance)

    async def redeem(self, ticket: str) -> str:
        token, appearance = await exchange_ticket(self.send, ticket)
        was_guest = not self.email
        await self._call_auth("sign_in_with_token", token=token)
        self.appearance = appearance
        self.send_as_former_guest = (
            partial(self._call_function, "send_as_former") if was_guest else None
        )
        return self._credential

    async def sign_out(self, credential: str | None = None) -> str:
        self.uid, self.email = "", None
        if name := credential or self._credential:
            await self._connect(name)
            await self._call_sdk("sign_out")
        return name

    async def verify(self) -> None:
        await self._call_sdk("verify")

    async def set_appearance(self, appearance: Appearance) -> None:
        await self._call_sdk(
            "set_profile", {"displayName": appearance.name, "photoURL": to_photo_url(appearance)}
        )
        self.appearance = appearance

    async def user_changed(self) -> None:
        await self._call_sdk("user_changed")

    async def reset_password(self, email: str) -> None:
        await self._call_sdk("reset_password", {"email": email})

    async def send(self, command: Json) -> Json:
        return await self._call_function("send", command)

    async def watch(self, code: str, *, with_hand: bool = True) -> AsyncGenerator[Snapshot]:
        paths = watched_paths(code, self.uid, with_hand=with_hand)
        async with aclosing(
            _listen(*(partial(self._sdk.watch, path) for path in paths))
        ) as changes:
            async for change in changes:
                if "data" in change:
                    yield snapshot_of(change["path"], change["data"])

    async def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        start = partial(self._sdk.watch_list, collection, LIST_LIMITS[collection])
        async with aclosing(_listen(start)) as changes:
            async for change in changes:
                yield change["data"]

    async def close(self) -> None:
        if self._sdk is not None:
            await self._call_sdk("close")

    async def _connect(self, name: str) -> None:
        try:
            self._sdk, self._credential = await boteco_js.connect(name), name
        except JsException as error:
            raise Unavailable("unavailable", "Firebase could not be loaded.") from error

    async def _call_function(self, action: str, command: Json) -> Json:
        reply = await self._call_sdk(action, command)
        return answer_from(reply["status"], reply["body"])

    async def _call_auth(self, action: str, **fields: str) -> Json:
        user = await self._call_sdk(action, fields)
        self.uid, self.email = user["uid"], user["email"]
        self.appearance = from_auth_profile(user["displayName"], user["photoURL"])
        return user

    async def _call_sdk(self, action: str, fields: object = None) -> Json:
        reply = json.loads(await getattr(self._sdk, action)(json.dumps(fields)))
        if "error" in reply:
            raise account_refusal(reply["error"]["status"])
        result: Json = reply["result"]
        return result


async def _listen(*starts: Callable[[object], Callable[[], None]]) -> AsyncGenerator[Json]:
    replies: asyncio.Queue[str] = asyncio.Queue()
    with ExitStack() as listening:
        callback = create_proxy(replies.put_nowait)
        listening.callback(callback.destroy)
        for start in starts:
            listening.callback(start(callback))
        while True:
            reply = json.loads(await replies.get())
            if error := reply.get("error"):
                if error["status"] == "permission-denied":
                    raise not_a_member()
                raise Unavailable("unavailable", error["message"])
            yield reply["result"]
