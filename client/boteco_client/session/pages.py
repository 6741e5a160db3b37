"""A long list that the service gives a page at a time, latest first."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from boteco.commands import AnyCommand
from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco_client.session.connection import Connection
from boteco_client.session.health import Status


class _Page(Protocol):
    @property
    def next(self) -> str | None: ...


Page = TypeVar("Page", bound=_Page)


class Pages(Generic[Page]):
    def __init__(
        self, connection: Connection, ask: Callable[..., AnyCommand], read: Callable[[Json], Page]
    ) -> None:
        self._connection, self._ask, self._read = connection, ask, read
        self._one_at_a_time = asyncio.Lock()
        self.pages: list[Page] = []

    @property
    def has_more(self) -> bool:
        return not self.pages or self.pages[-1].next is not None

    async def begin(self) -> None:
        while not self.pages:
            with suppress(Unavailable):
                await self.turn()

    async def turn(self) -> None:
        had = len(self.pages)
        async with self._one_at_a_time:
            if self.has_more and len(self.pages) == had:
                command = self._ask(before=self.pages[-1].next if self.pages else None)
                page = await self._connection.outbox.attempt(command, Status.CONNECTING)
                self.pages.append(self._read(page))
                self._connection.health.changed()
