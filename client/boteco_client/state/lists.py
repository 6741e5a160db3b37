"""Lists from the server: live ones, and ones that load a page at a time."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import aclosing, suppress
from typing import Generic, Protocol, TypeVar

from pydantic import ValidationError

from boteco.commands import AnyCommand
from boteco.core.errors import Refusal, Unavailable
from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.games.registry import GAMES
from boteco_client.backends.protocol import Collection
from boteco_client.state.connection import Connection, Subscription
from boteco_client.state.health import Status
from boteco_client.state.retry import RESUBSCRIBE_SECONDS, backoff
from boteco_client.state.tasks import run_together

_Document = TypeVar("_Document", bound=Model)


class LiveList(Generic[_Document]):
    def __init__(
        self,
        connection: Connection,
        name: Collection,
        kind: type[_Document],
        on_items: Callable[[list[_Document]], None] = lambda _items: None,
    ) -> None:
        self._connection, self._name = connection, name
        self._on_items: Callable[[list[_Document]], None] = on_items
        self._kind: type[_Document] = kind
        self.changed, self._has_had_items = asyncio.Event(), asyncio.Event()
        self.items: list[_Document] | None = None
        """None until the first snapshot, which is not the same as empty."""

    async def run(self) -> None:
        subscription, next_delay = Subscription(self._connection), backoff(*RESUBSCRIBE_SECONDS)
        with subscription.open():
            while True:
                with suppress(Refusal):
                    async with aclosing(subscription.watch_list(self._name)) as lists:
                        async for found in lists:
                            self.items = list(self._readable(found))
                            self._on_items(self.items)
                            self.changed.set()
                            if self.items:
                                self._has_had_items.set()
                            self._connection.health.changed()
                await asyncio.sleep(next_delay())

    async def run_with_clock(self) -> None:
        """Also sets the server's clock, as soon as there is an item whose age could matter."""

        async def set_clock() -> None:
            await self._has_had_items.wait()
            await self._connection.clock.run(self._connection.health.changed)

        await run_together(self.run(), set_clock())

    def _readable(self, found: list[Json]) -> Iterator[_Document]:
        for each in found:
            if each["format"] <= FORMAT and each.get("game") in (None, *GAMES):
                with suppress(ValidationError):
                    yield self._kind.model_validate(each)


class _Page(Protocol):
    @property
    def next(self) -> str | None: ...


Page = TypeVar("Page", bound=_Page)


class PagedList(Generic[Page]):
    """The connection remembers by `name` how far a list was read, as its screen does not last."""

    def __init__(
        self,
        connection: Connection,
        name: str,
        make_command: Callable[..., AnyCommand],
        parse: Callable[[Json], Page],
    ) -> None:
        self._connection, self._make_command, self._parse = connection, make_command, parse
        self._name, self._lock = name, asyncio.Lock()
        self.pages: list[Page] = []

    @property
    def has_more(self) -> bool:
        return not self.pages or self.pages[-1].next is not None

    async def load(self) -> None:
        """Loads the first page, or as many as were on show before, so that Back loses none."""
        wanted = self._connection.pages_read.get(self._name, 1)
        while self.has_more and len(self.pages) < wanted:
            with suppress(Unavailable):
                await self.load_next()

    async def load_next(self) -> None:
        had = len(self.pages)
        async with self._lock:
            if self.has_more and len(self.pages) == had:
                command = self._make_command(before=self.pages[-1].next if self.pages else None)
                page = await self._connection.outbox.attempt(command, Status.CONNECTING)
                self.pages.append(self._parse(page))
                read = self._connection.pages_read
                read[self._name] = max(len(self.pages), read.get(self._name, 0))
                self._connection.health.changed()
