"""A list of documents that keeps itself up to date."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, suppress
from typing import Generic, TypeVar

from pydantic import ValidationError

from boteco.core.errors import Refusal
from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.games.registry import GAMES
from boteco_client.backends.protocol import Collection
from boteco_client.live.commands import backing_off
from boteco_client.live.feed import RELISTEN_SECONDS
from boteco_client.session.connection import Connection, Line

_Document = TypeVar("_Document", bound=Model)


class LiveList(Generic[_Document]):
    def __init__(self, connection: Connection, name: Collection, kind: type[_Document]) -> None:
        self._connection, self._name = connection, name
        self._kind: type[_Document] = kind
        self.changed = asyncio.Event()
        self.items: list[_Document] | None = None
        """None until the server has said, which is not the same as empty."""

    async def run(self) -> None:
        line, rests = Line(self._connection), backing_off(*RELISTEN_SECONDS)
        with line.open():
            while True:
                with suppress(Refusal):
                    async with aclosing(line.watch_list(self._name)) as lists:
                        async for found in lists:
                            self.items = list(self._readable(found))
                            self.changed.set()
                            self._connection.health.changed()
                await asyncio.sleep(rests())

    def _readable(self, found: list[Json]) -> Iterator[_Document]:
        for each in found:
            if each["format"] <= FORMAT and each.get("game") in (None, *GAMES):
                with suppress(ValidationError):
                    yield self._kind.model_validate(each)
