"""Firebase through its official JavaScript SDK, when the client runs in the browser on Pyodide."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator
from contextlib import ExitStack
from typing import Any
from urllib.parse import quote

import boteco_js
from pyodide.ffi import JsException, create_proxy
from pyodide.http import pyfetch

from boteco.model import Json
from boteco.refusals import Unauthenticated, Unavailable
from boteco.tables.documents import hand_path, table_path
from boteco_client.backends.callable_errors import refusal_from
from boteco_client.backends.protocol import Snapshot, not_a_member, snapshot_of


async def hosted_deck(name: str) -> bytes | None:
    try:
        reply = await pyfetch(f"/decks/{quote(name, safe='')}.json")
    except OSError:
        return None
    return bytes(await reply.bytes()) if reply.ok else None


class BrowserBackend:
    def __init__(self) -> None:
        self._sdk: Any = None
        self.uid = ""

    async def sign_in(self, credential: str | None) -> str:
        """The SDK keeps the tokens. The credential is only the name that it keeps them under."""
        credential = credential or secrets.token_hex(8)
        try:
            self._sdk = await boteco_js.connect(credential)
        except JsException as error:
            raise Unavailable("unavailable", "Firebase could not be loaded.") from error
        reply = json.loads(await self._sdk.sign_in("{}"))
        if "error" in reply:
            raise Unauthenticated("unauthenticated", reply["error"]["message"])
        self.uid = reply["result"]["uid"]
        return credential

    async def send(self, command: Json) -> Json:
        reply = json.loads(await self._sdk.send(json.dumps(command)))
        if error := reply.get("error"):
            raise refusal_from(error["status"], error["message"], error.get("code"))
        answer: Json = reply["result"]
        return answer

    async def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        replies: asyncio.Queue[str] = asyncio.Queue()
        with ExitStack() as listening:
            tell = create_proxy(replies.put_nowait)
            listening.callback(tell.destroy)
            for path in hand_path(code, self.uid), table_path(code):
                listening.callback(self._sdk.watch(path, tell))
            while True:
                reply = json.loads(await replies.get())
                if error := reply.get("error"):
                    if error["status"] == "permission-denied":
                        raise not_a_member()
                    raise Unavailable("unavailable", error["message"])
                change = reply["result"]
                if not change["cached"] and "data" in change:
                    yield snapshot_of(change["path"], change["data"])

    async def close(self) -> None:
        if self._sdk is not None:
            await self._sdk.close("{}")
