"""The player's move, from the tap until the table shows it."""

import time
from collections.abc import Callable
from functools import partial

from boteco.core.errors import Refusal
from boteco.core.models import Input
from boteco.games.game import AnyGame
from boteco.games.registry import get_game
from boteco.tables.commands import MakeMove, Wave
from boteco_client.state.connection import Connection
from boteco_client.state.retry import new_id
from boteco_client.state.table.feed import TableFeed
from boteco_client.state.table.playback import Views
from boteco_client.state.toasts import Toasts

# With this many people, a discard also waives the discarder's own claim, so nobody waits for it.
# They can still claim while the window is open for the others.
_LARGE_TABLE = 4


class MoveSender:
    def __init__(
        self, connection: Connection, toasts: Toasts, feed: TableFeed, changed: Callable[[], None]
    ) -> None:
        self._connection, self._toasts = connection, toasts
        self._feed, self._changed = feed, changed
        self._views: Views | None = None
        self._command_id, self._made_after, self._is_answered = "", 0, False
        self.sent: Input | None = None
        self.made_at = 0.0
        self.is_held = False
        """Whether the move is waiting for other players' claims, and can still be changed."""

    @property
    def can_move(self) -> bool:
        """It is False in a pause, while events remain to be shown, or a move is unanswered."""
        is_free = (self.sent is None or self.is_held) and not self._feed.table.paused
        return is_free and self._seat is not None and not self._feed.playback.waiting

    def on_update(self, views: Views) -> None:
        if self._views is None:
            self._take_over_pending_move()
        self._views, event = views, views.event
        is_mine = self._feed.table.seating.takes_guests or event.get("seat") == self._seat
        # After a disconnection, playback jumps to the newest event, which may be a later one.
        is_past = self._is_answered and not self._feed.playback.waiting
        if event["n"] > self._made_after and (is_mine or is_past):
            self.sent, self.is_held = None, False

    def make(self, move: Input) -> None:
        if self.sent is not None and not self.is_held:
            return
        if code := self._refusal_code(move):
            self.refuse(code)
            return
        if self.is_held:
            self._connection.outbox.withdraw(self._command_id)
        self.made_at = time.monotonic()
        self._begin(move, self._command_for(move))
        self._changed()

    def take_back(self) -> None:
        if self.is_held:
            self._connection.outbox.withdraw(self._command_id)
            self.sent, self.is_held = None, False
            self._changed()

    def refuse(self, code: str) -> None:
        self._toasts.report(Refusal(code, code), self._game.name)

    async def wave(self) -> None:
        table = self._feed.table
        if table.window:
            await self._connection.outbox.send(Wave(table=table.code, step=table.window.step))

    @property
    def _seat(self) -> int | None:
        return self._feed.table.seat_of(self._connection.identity.uid)

    @property
    def _game(self) -> AnyGame:
        return get_game(self._feed.table.game)

    def _refusal_code(self, move: Input) -> str | None:
        """Predicts the server's refusal, where the views are enough to tell."""
        assert self._views is not None
        game, table, public = self._game, self._feed.table, self._views.public
        if table.paused:
            return "paused"
        if game.is_out_of_turn(move.to_json()):
            return None
        if self._connection.identity.uid not in table.movers or self._feed.playback.waiting:
            return "not_your_turn"
        if self._seat not in public.turn:  # The move is for a guest, whose choices are unknown.
            return None
        choices = game.choices(public, self._views.private)
        if not any(type(choice.move) is type(move) for choice in choices):
            return "wrong_phase"
        return next((choice.refusal_code for choice in choices if choice.move == move), None)

    def _ends_claims(self, move: Input) -> bool:
        claims = self._game.out_of_turn
        return claims is not None and move.to_json()["type"] == claims.ended_by

    def _must_wait(self, move: Input) -> bool:
        return self._ends_claims(move) and bool(self._feed.seconds_to_interject)

    def _command_for(self, move: Input) -> MakeMove:
        table = self._feed.table
        command = MakeMove(id=new_id(), table=table.code, move=move.to_json(), step=table.step)
        if (
            self._ends_claims(move)
            and sum(not (s.bot or s.away) for s in table.seats) >= _LARGE_TABLE
        ):
            return command.replace(wave=True)
        return command

    def _take_over_pending_move(self) -> None:
        """Shows a move that was made before a reload, or before the player left this screen."""
        table = self._feed.table
        if command := self._connection.outbox.move_at(table.code, table.step):
            self._begin(self._game.parse_move(command.move), command)

    def _begin(self, move: Input, command: MakeMove) -> None:
        self.sent, self._command_id, self._is_answered = move, command.id, False
        self._made_after, self.is_held = self._feed.table.events[-1]["n"], self._must_wait(move)
        self._connection.outbox.start(self._send(move, command))

    async def _hold(self, move: Input) -> bool:
        """Waits for other players' claims, and returns whether it had to."""
        had_to = False
        while self.sent is move and self._must_wait(move):
            if not self.is_held:
                self.is_held = True
                self._changed()
            had_to = True
            await self._feed.next_change(self._feed.seconds_to_interject)
        if self.sent is move and self.is_held:
            self.is_held = False
            self._changed()
        return had_to

    async def _send(self, move: Input, command: MakeMove) -> None:
        try:
            is_made = await self._connection.outbox.attempt_move(command, partial(self._hold, move))
        except Refusal as refusal:
            is_made = False
            if refusal.code == "paused":
                self.refuse("paused_first")
            else:
                self._toasts.report(refusal, self._game.name)
        if self.sent is move:
            self.sent, self._is_answered = move if is_made else None, is_made
        self._changed()
