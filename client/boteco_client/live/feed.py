"""Following one table: listen, show its events at a human pace, and tick when something is due."""

import asyncio
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import datetime

from boteco.model import Json
from boteco.refusals import Refusal, Unavailable
from boteco.tables.documents import TableDocument
from boteco_client.backends.protocol import Backend
from boteco_client.live.commands import send
from boteco_client.live.playback import Playback

_RELISTEN_SECONDS = 0.5
_RETICK_SECONDS = 1.0
_FAR_BEHIND_EVENTS = 24


class Feed:
    def __init__(
        self,
        backend: Backend,
        code: str,
        *,
        pause_after: Callable[[Json], float],
        changed: Callable[[], None],
    ) -> None:
        self._backend, self._code = backend, code
        self._pause_after, self._changed = pause_after, changed
        self._arrived = asyncio.Event()
        self._due: float | None = None
        self._server_is_ahead_by, self._is_live = 0.0, False
        self.playback = Playback()
        self.is_offline = False
        self.is_resting = False
        """Whether the event on show has yet to be on show for long enough."""

    async def run(self) -> None:
        """Goes on until it is cancelled, or refused."""
        tasks = [asyncio.create_task(work) for work in (self._listen(), self._present())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    @property
    def table(self) -> TableDocument:
        assert self.playback.table is not None
        return self.playback.table

    def seconds_until(self, moment: datetime) -> float:
        """By the server's clock, as nearly as can be told."""
        return max(0, moment.timestamp() - time.time() - self._server_is_ahead_by)

    async def next_change(self, seconds: float | None) -> None:
        """Waits for a snapshot, but no longer than this."""
        self._arrived.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._arrived.wait()

    def _set_clock(self, table: TableDocument) -> None:
        # A document that has just changed tells the server's time; the first one may be old.
        ahead = table.updated_at.timestamp() - time.time()
        self._server_is_ahead_by = ahead if self._is_live else max(ahead, self._server_is_ahead_by)
        self._is_live = True
        self._due = time.monotonic() + self.seconds_until(table.due_at) if table.due_at else None
        if table.needs_upgrade:
            self._due = time.monotonic()

    async def _listen(self) -> None:
        while True:
            self._is_live = False
            with suppress(Unavailable):
                async with aclosing(self._backend.watch(self._code)) as snapshots:
                    async for snapshot in snapshots:
                        self.is_offline = False
                        self.playback.receive(snapshot)
                        if isinstance(snapshot, TableDocument):
                            self._set_clock(snapshot)
                        self._arrived.set()
                        self._changed()
            self.is_offline = True
            self._changed()
            await asyncio.sleep(_RELISTEN_SECONDS)

    async def _present(self) -> None:
        while True:
            if self.playback.waiting:
                await self._show_next()
            elif self._due is not None and self._due <= time.monotonic():
                await self._tick()
            else:
                await self.next_change(self._due and self._due - time.monotonic())

    async def _show_next(self) -> None:
        pause = self._pause_after(self.playback.advance())
        self.is_resting = True
        self._changed()
        # An open window is running out in real time.
        must_hurry = len(self.playback.waiting) > _FAR_BEHIND_EVENTS or self.table.window
        await asyncio.sleep(pause / 4 if must_hurry else pause)
        self.is_resting = False
        if self.playback.table and self.playback.table.status == "finished":
            self._changed()

    async def _tick(self) -> None:
        # The next snapshot replaces this; if none comes, the tick was early or lost.
        self._due = time.monotonic() + _RETICK_SECONDS
        with suppress(Refusal):
            await send(self._backend, "tick", {"table": self._code})
