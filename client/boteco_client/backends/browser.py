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
from pyodide.http import pyfetch

from boteco.model import Json
from boteco.refusals import Unavailable
from boteco.tables.documents import hand_path, table_path
from boteco_client.backends.firebase_errors import account_refusal, answer_from
from boteco_client.backends.protocol import (
    LIST_LIMITS,
    Collection,
    Snapshot,
    not_a_member,
    snapshot_of,
    storage_failed,
)


async def hosted_deck(name: str) -> bytes | None:
    try:
        reply = await pyfetch(f"/decks/{quote(name, safe='')}.json")
    except OSError:
        return None
    return bytes(await reply.bytes()) if reply.ok else None


class PageStorage:
    async def get(self, key: str) -> str | None:
        return await self._use(key)

    async def set(self, key: str, value: str) -> None:
        await self._use(key, value)

    async def _use(self, key: str, *value: str) -> str | None:
        try:
            stored = json.loads(await boteco_js.use_storage(key, *value))
        except JsException as error:
            raise storage_failed(error) from error
        return stored if isinstance(stored, str) else None


class BrowserBackend:
    """The SDK keeps the tokens. A credential is only the name that it keeps them under."""

    def __init__(self) -> None:
        self._sdk: Any = None
        self.uid = self.name = self._credential = ""
        self.email: str | None = None

    async def sign_in(self, credential: str | None) -> str:
        self._credential = credential or secrets.token_hex(8)
        try:
            self._sdk = await boteco_js.connect(self._credential)
        except JsException as error:
            raise Unavailable("unavailable", "Firebase could not be loaded.") from error
        return await self._account("sign_in")

    async def add_email(self, email: str, password: str) -> str:
        return await self._account("add_email", email=email, password=password)

    async def sign_in_with_email(self, email: str, password: str) -> str:
        return await self._account("sign_in_with_email", email=email, password=password)

    async def sign_out(self) -> str:
        self.email = None
        return await self._account("sign_out")

    async def rename(self, name: str) -> None:
        await self._account("rename", name=name)

    async def user_changed(self) -> None:
        await self._ask("user_changed")

    async def reset_password(self, email: str) -> None:
        await self._account("reset_password", email=email)

    async def send(self, command: Json) -> Json:
        reply = await self._ask("send", command)
        return answer_from(reply["status"], reply["body"])

    async def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        paths = hand_path(code, self.uid), table_path(code)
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
            await self._ask("close")

    async def _account(self, action: str, **fields: str) -> str:
        user = await self._ask(action, fields)
        self.uid, self.email, self.name = user["uid"], user["email"], user["name"]
        return self._credential

    async def _ask(self, action: str, fields: object = None) -> Json:
        reply = json.loads(await getattr(self._sdk, action)(json.dumps(fields)))
        if "error" in reply:
            raise account_refusal(reply["error"]["status"])
        result: Json = reply["result"]
        return result


async def _listen(*starts: Callable[[object], Callable[[], None]]) -> AsyncGenerator[Json]:
    replies: asyncio.Queue[str] = asyncio.Queue()
    with ExitStack() as listening:
        tell = create_proxy(replies.put_nowait)
        listening.callback(tell.destroy)
        for start in starts:
            listening.callback(start(tell))
        while True:
            reply = json.loads(await replies.get())
            if error := reply.get("error"):
                if error["status"] == "permission-denied":
                    raise not_a_member()
                raise Unavailable("unavailable", error["message"])
            yield reply["result"]
