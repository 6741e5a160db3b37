"""Listens to one table, plays its events at a readable pace, and sends `tick` when one is due."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from datetime import datetime
from typing import Protocol

from boteco.core.errors import Exhausted, Refusal, Unavailable
from boteco.core.models import Json
from boteco.tables.views import TableDocument
from boteco_client.backends.protocol import Snapshot
from boteco_client.state.retry import RESUBSCRIBE_SECONDS, backoff, with_id
from boteco_client.state.server_clock import ServerClock
from boteco_client.state.table.playback import Playback
from boteco_client.state.tasks import run_together

_RETICK_SECONDS = 1
_TICK_TIMEOUT_SECONDS = 5
_LIMITED_SECONDS = 10
_FAR_BEHIND_EVENTS = 24
SECONDS_BEHIND_A_SCREEN = 0.4
"""How long a phone holds each event back, as a shared screen may hear of it later."""


class Source(Protocol):
    """The part of a back end that a feed needs."""

    async def send(self, command: Json) -> Json: ...

    def watch(self, code: str, *, with_hand: bool) -> AsyncGenerator[Snapshot]: ...


class TableFeed:
    def __init__(
        self,
        backend: Source,
        code: str,
        clock: ServerClock,
        *,
        pause_after: Callable[[Json], float],
        changed: Callable[[], None],
        is_shared_screen: bool = False,
    ) -> None:
        self._is_shared_screen = is_shared_screen
        self._held_until: dict[int, float] = {}
        """When each waiting event may be shown, by its number."""
        self._backend, self._code, self._clock = backend, code, clock
        self._pause_after, self._changed = pause_after, changed
        self._arrived, self._shown = asyncio.Event(), asyncio.Event()
        self._due: float | None = None
        self.playback = Playback()
        self.is_pausing = False
        """Whether the current event's pause is still running."""

    async def run(self) -> None:
        """Runs until it is cancelled or refused."""
        await run_together(
            self._listen(),
            self._present(),
            self._send_ticks(),
            self._clock.run(self._on_clock_change),
        )

    @property
    def table(self) -> TableDocument:
        assert self.playback.table is not None
        return self.playback.table

    def seconds_until(self, moment: datetime) -> float:
        """Measures by the server's clock. It is 0 for a moment that has passed."""
        return max(0, moment.timestamp() - self._clock.timestamp())

    def seconds_since(self, moment: datetime) -> float:
        """Measures by the server's clock. It is 0 for a moment that is yet to come."""
        return max(0, self._clock.timestamp() - moment.timestamp())

    @property
    def seconds_to_interject(self) -> float | None:
        """The time left in the claim window, if one is open."""
        window, pause = self.table.window, self.table.paused
        if window and pause:  # The window keeps the time that it had left.
            return max(0, (window.until - pause.at).total_seconds())
        return self.seconds_until(window.until) if window else None

    async def next_change(self, seconds: float | None) -> None:
        """Waits for a snapshot, for at most this long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._arrived.wait()

    def _on_clock_change(self) -> None:
        if self.playback.table is not None:
            self._set_due(self.table)
            self._arrived.set()
            self._arrived.clear()
            self._changed()

    def _set_due(self, table: TableDocument) -> None:
        self._due = time.monotonic() + self.seconds_until(table.due_at) if table.due_at else None
        if table.needs_upgrade:
            self._due = time.monotonic()

    async def _listen(self) -> None:
        next_delay = backoff(*RESUBSCRIBE_SECONDS)
        while True:
            with suppress(Unavailable):
                listener = self._backend.watch(self._code, with_hand=not self._is_shared_screen)
                async with aclosing(listener) as snapshots:
                    async for snapshot in snapshots:
                        self.playback.receive(snapshot)
                        if isinstance(snapshot, TableDocument):
                            self._clock.note_past(snapshot.updated_at)
                            self._set_due(snapshot)
                            self._hold_new_events(snapshot)
                        self._arrived.set()
                        self._arrived.clear()
                        self._shown.set()
                        next_delay = backoff(*RESUBSCRIBE_SECONDS)
                        # Otherwise showing its event reports the change.
                        if self.is_pausing or not self.playback.waiting:
                            self._changed()
            self._changed()
            await asyncio.sleep(next_delay())

    def _hold_new_events(self, table: TableDocument) -> None:
        """Nothing is held during a claim window, which runs out in real time."""
        is_held = table.screens and not (self._is_shared_screen or table.window)
        until = time.monotonic() + SECONDS_BEHIND_A_SCREEN
        waiting = self.playback.waiting if is_held else ()
        self._held_until = {it["n"]: self._held_until.get(it["n"], until) for it in waiting}

    async def _present(self) -> None:
        while True:
            if not self.playback.waiting:
                await self.next_change(None)
                continue
            hold = self._held_until.get(self.playback.waiting[0]["n"], 0) - time.monotonic()
            await (self.next_change(hold) if hold > 0 else self._show_next())

    async def _show_next(self) -> None:
        pause = self._pause_after(self.playback.advance())
        self.is_pausing = True
        self._changed()
        # An open claim window runs out in real time.
        is_behind = len(self.playback.waiting) > _FAR_BEHIND_EVENTS or self.table.window
        try:
            await asyncio.sleep(pause / 4 if is_behind else pause)
        finally:
            self.is_pausing = False
        self._shown.set()
        if self.table.status == "finished":
            self._changed()

    async def _send_ticks(self) -> None:
        while True:
            if self._due is None or self._due > time.monotonic():
                await self.next_change(self._due and self._due - time.monotonic())
            # Bots wait until earlier moves have been shown.
            elif self.playback.waiting or self.is_pausing:
                self._shown.clear()
                await self._shown.wait()
            else:
                await self._tick()

    async def _tick(self) -> None:
        # The next snapshot replaces this; if none comes, the tick was early or lost.
        self._due = time.monotonic() + _RETICK_SECONDS
        try:
            async with asyncio.timeout(_TICK_TIMEOUT_SECONDS):
                await self._backend.send(with_id({"op": "tick", "table": self._code}))
        except Exhausted:
            await asyncio.sleep(_LIMITED_SECONDS)
        except (Refusal, TimeoutError):
            pass
