"""During the game: a person's move, and whatever follows it without anyone's asking."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from boteco.model import Input, Json
from boteco.refusals import Malformed, Refusal
from boteco.tables.documents import Window
from boteco.tables.table import Table
from boteco.tables.turns import Turns, new_match

# Enough for seven bots to finish a trick, deal and bid. Any more wait for a `tick`.
BOT_MOVES_A_COMMIT = 16
BOT_REST = timedelta(seconds=1)


def start(table: Table, now: datetime, chance: Random) -> Table:
    return _Play(replace(table, match=new_match(table, chance)), now, chance).settle()


def move(
    table: Table, uid: str, raw: Json, step: int | None, now: datetime, chance: Random
) -> Table:
    seat = table.seat_of(uid)
    if table.match is None:
        raise Refusal("not_started", "The game has not started.")
    chosen = table.rules.parse_move(raw)
    if table.rules.is_seating(raw):
        raise Malformed("bad_move", "Seats change through `join`, `add_guest` and `remove`.")
    if step not in (None, table.match.step) and not table.rules.is_out_of_turn(raw):
        raise Refusal("stale_step", "The game has moved on since that move was chosen.")
    play = _Play(table, now, chance)
    if table.rules.interjections and raw["type"] == table.rules.interjections.ended_by:
        play.require_closed_window(seat)
    for on_turn in play.turns.turn if table.rules.party else ():
        if uid in (table.host, table.seats[on_turn].uid):
            seat = on_turn
    play.turns.play(seat, chosen)
    return play.settle()


def reseat(table: Table, seat: int, move: Input, now: datetime, chance: Random) -> Table:
    """Tells a party game under way of a change that has been made to the table's seats."""
    if table.match is None:
        return table
    play = _Play(table, now, chance)
    play.turns.play(seat, move)
    return play.settle()


def wave(table: Table, uid: str, now: datetime, chance: Random) -> Table:
    """Gives up this seat's claim on the open window, so that nobody waits for it."""
    seat = table.seat_of(uid)
    if table.window is None or seat not in table.window.waiting:
        return table
    waiting = tuple(other for other in table.window.waiting if other != seat)
    window = Window(until=table.window.until, waiting=waiting)
    return _Play(replace(table, window=window), now, chance).settle()


def tick(table: Table, uid: str, now: datetime, chance: Random) -> Table:
    table.seat_of(uid)
    if table.due_at is None or now < table.due_at:
        return table
    return _Play(table, now, chance).settle()


class _Play:
    def __init__(self, table: Table, now: datetime, chance: Random) -> None:
        self._table, self._now, self._chance = table, now, chance
        self.turns = Turns(table, chance)
        self._window = table.window
        self._could_interject = bool(self._interjectors())

    def require_closed_window(self, seat: int) -> None:
        if seat in self.turns.turn:
            self._tend_window()
            if self._window is not None:
                raise Refusal("claim_window_open", "The others still have a moment to claim.")

    def settle(self) -> Table:
        """Lets the bots play, and returns the table as it then stands."""
        self._tend_window()
        for _ in range(BOT_MOVES_A_COMMIT):
            if self._window is not None or (waiting := self._bot_on_turn()) is None:
                break
            self.turns.play_as_bot(*waiting)
            self._tend_window()
        return replace(
            self._table,
            status="playing" if self.turns.turn else "finished",
            match=self.turns.match(),
            window=self._window,
            due_at=self._next_due(),
        )

    def _next_due(self) -> datetime | None:
        if self._window is not None:
            return self._window.until
        return self._now + BOT_REST if self._bot_on_turn() else None

    def _tend_window(self) -> None:
        """Opens the window when moves out of turn become possible, and closes it in its time."""
        seats, rule = self._interjectors(), self.turns.game.interjections
        is_new, self._could_interject = not self._could_interject, bool(seats)
        if not seats or rule is None:
            self._window = None
        elif is_new:
            until = self._now + timedelta(seconds=rule.seconds(self.turns.state))
            people = tuple(seat for seat in seats if not self._table.seats[seat].bot)
            self._window = Window(until=until, waiting=people)
        if self._window and (self._now >= self._window.until or not self._window.waiting):
            self._window = None
            # Bots go last, as nobody could beat them to it, and in no fixed order.
            for seat in self._chance.sample(seats, len(seats)):
                if (level := self._table.seats[seat].bot) and seat in self._interjectors():
                    self.turns.play_as_bot(seat, level)
            self._could_interject = bool(self._interjectors())

    def _interjectors(self) -> list[int]:
        rule = self.turns.game.interjections
        return rule.seats(self.turns.state) if rule else []

    def _bot_on_turn(self) -> tuple[int, str] | None:
        for seat in self.turns.turn:
            if level := self._table.seats[seat].bot:
                return seat, level
        return None
