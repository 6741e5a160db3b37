"""One table as this page sees it, from its invitation to its end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from boteco.core.errors import Forbidden, Refusal, Unavailable
from boteco.core.models import Json
from boteco.games.registry import GAMES
from boteco.tables.commands import Join, Leave, Peek, Resume, Spectate
from boteco.tables.views import NUDGE_AFTER, Permissions, SeatView, Spectator, TableDocument
from boteco_client.backends.protocol import too_new
from boteco_client.state.choices import table_with_choices
from boteco_client.state.connection import Connection
from boteco_client.state.table.moves import MoveSender
from boteco_client.state.table.preview import TablePreview
from boteco_client.state.table.watched import WatchedTable
from boteco_client.state.toasts import Toasts

_NO_PERMISSIONS = Permissions()


class TableSession(WatchedTable):
    _is_shared_screen = False

    def __init__(
        self,
        connection: Connection,
        toasts: Toasts,
        code: str,
        *,
        pause_after: Callable[[Json], float],
        changed: Callable[[], None],
    ) -> None:
        self._toasts, self._admitted = toasts, asyncio.Event()
        self._is_leaving = self.was_removed = False
        self.preview: TablePreview | None = None
        super().__init__(connection, code, pause_after=pause_after, changed=changed)

    async def run(self) -> None:
        """Runs until it is cancelled, or the server says that there is no such table."""
        while not self._is_leaving:
            with suppress(Forbidden):
                await self.listen()
            if not self._is_leaving:
                await self._wait_to_join()

    async def enter(self, command: Join | Spectate) -> None:
        try:
            await self._connection.outbox.send(command)
        except Refusal as refusal:
            if refusal.code in ("already_started", "table_full"):  # The offer is out of date.
                await self._load_preview()
            raise
        self._admitted.set()

    async def leave(self, command: Leave) -> None:
        self._is_leaving = True
        try:
            await self._connection.outbox.send(command)
        except Refusal:
            self._is_leaving = False
            raise

    @property
    def table(self) -> TableDocument:
        """The newest document, with the player's pending choices applied."""
        connection = self._connection
        return table_with_choices(
            self.feed.table, connection.identity.uid, connection.outbox.choices
        )

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self._connection.identity.uid)

    @property
    def spectator(self) -> Spectator | None:
        me = self._connection.identity.uid
        return next((each for each in self.table.spectators if each.uid == me), None)

    @property
    def is_real_pack(self) -> bool:
        """Whether the code is of a score sheet, which has no table to show."""
        seen = self.table if self.is_open else self.preview
        return seen is not None and seen.real_pack

    @property
    def has_other_people(self) -> bool:
        me = self._connection.identity.uid
        return any(seat.uid not in (None, me) for seat in self.table.seats)

    @property
    def permissions(self) -> Permissions:
        """What the table's document says that the player may do. A screen offers nothing else."""
        return self.table.permissions.get(self._connection.identity.uid, _NO_PERMISSIONS)

    def may(self, op: str) -> bool:
        return op in self.permissions.ops

    @property
    def may_unpause(self) -> bool:
        """The permissions are as of the last command, so they do not know that time has passed."""
        pause = self.table.paused
        if pause is None or self.may("unpause"):
            return pause is not None
        return self.seat is not None and not self.feed.seconds_until(pause.anyone_at)

    @property
    def is_away(self) -> bool:
        is_on = self.table.status != "finished" and self.seat is not None
        return is_on and self.table.seats[self.seat or 0].away

    @property
    def is_my_turn(self) -> bool:
        """Whether it is the player's turn in the events shown so far."""
        if self.views is None or self.feed.playback.waiting or self.table.status != "playing":
            return False
        return self.seat in self.views.public.turn and not (self.is_away or self.table.paused)

    @property
    def is_someone_out_unseen(self) -> bool:
        """Whether the event that put the last person out has yet to be shown."""
        return self.views is not None and self.views.event["n"] < self._all_out_at

    @property
    def can_call_winner(self) -> bool:
        """It is False once only bots are left, when skipping to the end is offered instead."""
        return self.may("call_winner") and not self.may("play_out")

    def left_out_by_start(self) -> list[SeatView]:
        """Returns the people who would only watch, if the player started the game now."""
        table, me = self.table, self._connection.identity.uid
        others = (it for it in table.seats if it.uid not in (None, me) and not it.guest)
        return [
            it for it in others if it.away or it.arriving or not (it.ready or table.fixed_seats)
        ]

    def seat_to_nudge(self) -> tuple[int, float] | None:
        """Returns a seat that the player is waiting for, and the seconds until it may be nudged."""
        table, me = self.table, self._connection.identity.uid
        slow = [seat for seat in table.awaited if table.seats[seat].uid != me]
        nudges = (each for each in table.chat if each.kind == "nudged" and each.uid == me)
        if table.status != "playing" or self.seat is None or not slow or me in table.movers:
            return None
        since = max([table.waiting_since, *(each.at for each in nudges)])
        return slow[0], self.feed.seconds_until(since + NUDGE_AFTER)

    def seat_to_skip(self) -> tuple[int, float] | None:
        """Returns a seat that stalls an untimed table, and the seconds until it can be skipped."""
        table, me = self.table, self._connection.identity.uid
        if table.status == "finished" or self.seat is None or table.turn_ends_at:
            return None
        silent = [number for number in table.awaited if table.seats[number].uid != me]
        is_loading = table.fixed_seats and any(table.seats[n].arriving for n in silent)
        if not silent or not (table.public or table.seats[self.seat].ready or is_loading):
            return None
        slowest = min(silent, key=lambda number: table.seats[number].ready)
        allowed_at = table.seats[slowest].hand_to_bot_at
        return (slowest, self.feed.seconds_until(allowed_at)) if allowed_at else None

    def _reset(self) -> None:
        super()._reset()
        self._all_out_at = 0
        self.moves = MoveSender(self._connection, self._toasts, self.feed, self._follow)

    def _on_update(self) -> None:
        if self.is_open:
            self.preview, self.was_removed = None, False
            self._report_arrival()
            is_all_out = self.may("play_out") and self.table.screens
            self._all_out_at = (self._all_out_at or self.table.events[-1]["n"]) if is_all_out else 0
        if self.views:
            self.moves.on_update(self.views)

    def _report_arrival(self) -> None:
        if self.seat is not None and self.table.seats[self.seat].arriving:
            self._connection.outbox.send(Resume(table=self.code))

    async def _wait_to_join(self) -> None:
        self.was_removed |= self.is_open
        self._reset()
        self._admitted.clear()
        self._changed()
        await self._load_preview()
        await self._admitted.wait()

    async def _load_preview(self) -> None:
        preview = TablePreview.model_validate(await self._peek())
        if preview.game not in GAMES:
            raise too_new()
        self.preview = preview
        self._changed()

    async def _peek(self) -> Json:
        while True:
            with suppress(Unavailable):
                return await self._connection.outbox.attempt(Peek(table=self.code))
