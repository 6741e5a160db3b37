"""Following one table: listen, show its events at a human pace, and tick when something is due."""

import asyncio
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime

from boteco.model import Json
from boteco.refusals import Refusal, Unavailable
from boteco.tables.documents import TableDocument
from boteco_client.backends.protocol import Backend
from boteco_client.live.commands import send
from boteco_client.live.playback import Playback

_RELISTEN_SECONDS = 1.0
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

    async def _listen(self) -> None:
        while True:
            with suppress(Unavailable):
                async with aclosing(self._backend.watch(self._code)) as snapshots:
                    async for snapshot in snapshots:
                        self.is_offline = False
                        self.playback.receive(snapshot)
                        if isinstance(snapshot, TableDocument):
                            self._due = _due_by_my_clock(snapshot)
                        self._arrived.set()
                        self._changed()
            self.is_offline = True
            self._changed()
            await asyncio.sleep(_RELISTEN_SECONDS)

    async def _present(self) -> None:
        while True:
            self._arrived.clear()
            if self.playback.waiting:
                await self._show_next()
            elif self._due is not None and self._due <= time.monotonic():
                await self._tick()
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._due and self._due - time.monotonic()):
                        await self._arrived.wait()

    async def _show_next(self) -> None:
        pause = self._pause_after(self.playback.advance())
        self.is_resting = True
        self._changed()
        await asyncio.sleep(pause / 4 if len(self.playback.waiting) > _FAR_BEHIND_EVENTS else pause)
        self.is_resting = False
        if self.playback.table and self.playback.table.status == "finished":
            self._changed()

    async def _tick(self) -> None:
        # The next snapshot replaces this; if none comes, the tick was early or lost.
        self._due = time.monotonic() + _RETICK_SECONDS
        with suppress(Refusal):
            await send(self._backend, "tick", table=self._code)


def _due_by_my_clock(table: TableDocument) -> float | None:
    """A device's clock may be wrong, so the wait is never longer than the server's own."""
    if table.due_at is None:
        return None
    wait = table.due_at - max(table.updated_at, datetime.now(UTC))
    return time.monotonic() + wait.total_seconds()
