"""The claim window: a pause for moves out of turn, so that a slow connection loses no claim."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from boteco.core.errors import Refusal
from boteco.tables.match import MatchRunner
from boteco.tables.views import ClaimWindow


class ClaimWindowRunner:
    """Keeps `runner.table.window` in step with the moves of one commit."""

    def __init__(self, runner: MatchRunner, now: datetime, *, bots_think: bool = True) -> None:
        self._runner, self._now, self._bots_think = runner, now, bots_think
        self._rule = runner.game.out_of_turn
        self._were_possible = bool(self._claimants(runner.table.state))

    def require_closed(self, seat: int, move_type: str) -> None:
        """Refuses the move that would end the others' chance, until they have had it."""
        if self._rule and move_type == self._rule.ended_by and seat in self._runner.turn:
            self.update()
            if self._runner.table.window:
                raise Refusal("claim_window_open", "The others still have a moment to claim.")

    def update(self) -> None:
        """Opens the window when moves out of turn become possible, and closes it in its time."""
        if self._rule is None:
            return
        runner = self._runner
        seats, window = self._claimants(runner.state), runner.table.window
        if not seats:
            window = None
        elif not self._were_possible:
            until = self._now + timedelta(seconds=self._rule.seconds(runner.state))
            waiting = (seat for seat in seats if (seat, runner.step) != runner.table.waved_ahead)
            window = ClaimWindow(until=until, waiting=tuple(waiting), step=runner.step)
        if window:
            window = without_waiting_for(window, filter(runner.table.bot_in, window.waiting))
        if window and (self._now >= window.until or not window.waiting):
            if self._bots_think or not any(map(runner.table.bot_in, seats)):
                window = None
                self._let_bots_claim(seats)
            else:
                window = window.replace(until=self._now, waiting=())
        self._were_possible = bool(self._claimants(runner.state))
        runner.table = replace(runner.table, window=window)

    def _let_bots_claim(self, seats: list[int]) -> None:
        """Bots claim last, as no person could beat them to it, and in no fixed order."""
        runner = self._runner
        for seat in runner.rng.sample(seats, len(seats)):
            if (level := runner.table.bot_in(seat)) and seat in self._claimants(runner.state):
                runner.play_as_bot(seat, level)

    def _claimants(self, state: object) -> list[int]:
        return self._rule.seats(state) if self._rule else []


def without_waiting_for(window: ClaimWindow, seats: Iterable[int]) -> ClaimWindow:
    return window.replace(waiting=tuple(sorted({*window.waiting} - {*seats})))
