"""The window that a table keeps open for moves out of turn, so that they are fair online."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from boteco.refusals import Refusal
from boteco.tables.documents import Window
from boteco.tables.table import Table
from boteco.tables.turns import Turns


class Claims:
    """Keeps `turns.table.window` in step with the moves of one commit."""

    def __init__(self, turns: Turns, now: datetime) -> None:
        self._turns, self._now = turns, now
        self._rule = turns.game.interjections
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
            window = Window(until=until, waiting=tuple(seats), step=turns.step)
        if window:
            window = _without(window, filter(turns.table.bot_in, window.waiting))
        if window and (self._now >= window.until or not window.waiting):
            window = None
            self._let_bots_claim(seats)
        self._were_possible = bool(self._claimants(turns.state))
        turns.table = replace(turns.table, window=window)

    def _let_bots_claim(self, seats: list[int]) -> None:
        """They go last, as nobody could beat them to it, and in no fixed order."""
        turns = self._turns
        for seat in turns.chance.sample(seats, len(seats)):
            if (level := turns.table.bot_in(seat)) and seat in self._claimants(turns.state):
                turns.play_as_bot(seat, level)

    def _claimants(self, state: object) -> list[int]:
        return self._rule.seats(state) if self._rule else []


def wave(table: Table, uid: str, step: int | None) -> Table:
    """Gives up this seat's claim on the open window, unless the wave was for an earlier one."""
    seat, window = table.seat_of(uid), table.window
    if window is None or step not in (None, window.step):
        return table
    return replace(table, window=_without(window, [seat]))


def _without(window: Window, seats: Iterable[int]) -> Window:
    return window.model_copy(update={"waiting": tuple(sorted({*window.waiting} - {*seats}))})
