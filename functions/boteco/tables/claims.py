"""The window that a table keeps open for moves out of turn, so that they are fair online."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from boteco.core.errors import Refusal
from boteco.tables.match import MatchRunner
from boteco.tables.model import Table
from boteco.tables.views import Window


class ClaimWindow:
    """Keeps `turns.table.window` in step with the moves of one commit."""

    def __init__(self, turns: MatchRunner, now: datetime, *, bots_think: bool = True) -> None:
        self._turns, self._now, self._bots_think = turns, now, bots_think
        self._rule = turns.game.out_of_turn
        self._were_possible = bool(self._claimants(turns.table.state))

    def require_closed(self, seat: int, move_type: str) -> None:
        """The move that would end the others' chance has to wait for them."""
        if self._rule and move_type == self._rule.ended_by and seat in self._turns.turn:
            self.tend()
            if self._turns.table.window:
                raise Refusal("claim_window_open", "The others still have a moment to claim.")

    def tend(self) -> None:
        """Opens the window when moves out of turn become possible, and closes it in its time."""
        if self._rule is None:
            return
        turns = self._turns
        seats, window = self._claimants(turns.state), turns.table.window
        if not seats:
            window = None
        elif not self._were_possible:
            until = self._now + timedelta(seconds=self._rule.seconds(turns.state))
            waiting = (seat for seat in seats if (seat, turns.step) != turns.table.waved_ahead)
            window = Window(until=until, waiting=tuple(waiting), step=turns.step)
        if window:
            window = _without(window, filter(turns.table.bot_in, window.waiting))
        if window and (self._now >= window.until or not window.waiting):
            if self._bots_think or not any(map(turns.table.bot_in, seats)):
                window = None
                self._let_bots_claim(seats)
            else:
                window = window.replace(until=self._now, waiting=())
        self._were_possible = bool(self._claimants(turns.state))
        turns.table = replace(turns.table, window=window)

    def _let_bots_claim(self, seats: list[int]) -> None:
        """They go last, as nobody could beat them to it, and in no fixed order."""
        turns = self._turns
        for seat in turns.rng.sample(seats, len(seats)):
            if (level := turns.table.bot_in(seat)) and seat in self._claimants(turns.state):
                turns.play_as_bot(seat, level)

    def _claimants(self, state: object) -> list[int]:
        return self._rule.seats(state) if self._rule else []


def is_late(table: Table, uid: str, step: int | None) -> bool:
    """Whether a wave was meant for a window that has closed."""
    table.seat_of(uid)
    return step is not None and (table.window is None or table.window.step != step)


def wave(table: Table, uid: str) -> Table:
    window = table.window
    return replace(table, window=window and _without(window, [table.seat_of(uid)]))


def _without(window: Window, seats: Iterable[int]) -> Window:
    return window.model_copy(update={"waiting": tuple(sorted({*window.waiting} - {*seats}))})
