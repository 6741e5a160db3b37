"""During the game: a person's move, and whatever follows it without anyone's asking."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from boteco.model import Input, Json
from boteco.refusals import Malformed, Refusal
from boteco.tables import presence
from boteco.tables.documents import Window
from boteco.tables.table import STAND_IN, Table
from boteco.tables.turns import Turns, new_match

# Enough for seven bots to finish a trick, deal and bid. Any more wait for a `tick`.
BOT_MOVES_A_COMMIT = 16
BOT_REST = timedelta(seconds=1)
# A turn's clock allows for the time that clients take to show what led up to it.
_TIME_TO_SHOW_AN_EVENT = timedelta(seconds=0.8)


def start(table: Table, now: datetime, chance: Random) -> Table:
    return settle(replace(table, match=new_match(table, chance), waiting_since=now), now, chance)


def settle(table: Table, now: datetime, chance: Random) -> Table:
    """Plays on after a change in who holds the seats."""
    return _Play(table, now, chance).settle() if table.match else table


def move(
    table: Table, uid: str, raw: Json, step: int | None, now: datetime, chance: Random
) -> Table:
    seat, game = table.seat_of(uid), table.rules
    if table.match is None:
        raise Refusal("not_started", "The game has not started.")
    chosen = game.parse_move(raw)
    if game.is_seating(raw):
        raise Malformed("bad_move", "Seats change through `join`, `add_guest` and `remove`.")
    if step not in (None, table.match.step) and not game.is_out_of_turn(raw):
        raise Refusal("stale_step", "The game has moved on since that move was chosen.")
    play = _Play(presence.resume(table, uid, now), now, chance)
    if game.interjections and raw["type"] == game.interjections.ended_by:
        play.require_closed_window(seat)
    for on_turn in play.turns.turn if game.party else ():
        if uid in (table.host, table.seats[on_turn].uid) or table.seats[on_turn].away:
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
    return settle(
        replace(table, window=Window(until=table.window.until, waiting=waiting)), now, chance
    )


def tick(table: Table, uid: str, now: datetime, chance: Random) -> Table:
    table.name_of(uid)
    if table.due_at is None or now < table.due_at:
        return table
    play = _Play(table, now, chance)
    if table.turn_ends_at and now >= table.turn_ends_at:
        play.time_out()
    return play.settle()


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

    def time_out(self) -> None:
        seat = self.turns.turn[0]
        self._table = presence.time_out(self._table, seat, self._now)
        self.turns.play_as_bot(seat, STAND_IN)

    def settle(self) -> Table:
        """Lets the bots play, and returns the table as it then stands."""
        self._tend_table()
        for _ in range(BOT_MOVES_A_COMMIT):
            if self._window is not None or (waiting := self._bot_on_turn()) is None:
                break
            self.turns.play_as_bot(*waiting)
            self._tend_table()
        table, turns = self._table, self.turns
        since = table.waiting_since
        if turns.events_made or table.window:
            since = self._now + _TIME_TO_SHOW_AN_EVENT * max(0, turns.events_made - 1)
        bots_due = self._now + BOT_REST if self._bot_on_turn() else None
        is_timed = table.turn_seconds and turns.turn and not (self._window or bots_due)
        ends_at = since + timedelta(seconds=table.turn_seconds) if is_timed else None
        return replace(
            table,
            status="playing" if turns.turn else "finished",
            match=turns.match(),
            window=self._window,
            waiting_since=since,
            turn_ends_at=ends_at,
            due_at=self._window.until if self._window else bots_due or ends_at,
        )

    def _tend_table(self) -> None:
        self._tend_window()
        for number, seat in enumerate(self._table.seats):
            if seat.heir and self.turns.turn and self.turns.game.is_between_deals(self.turns.state):
                self._table = presence.hand_over(self._table, number, self._now)
                self.turns.forget_earlier_views(number)

    def _tend_window(self) -> None:
        """Opens the window when moves out of turn become possible, and closes it in its time."""
        seats, rule = self._interjectors(), self.turns.game.interjections
        is_new, self._could_interject = not self._could_interject, bool(seats)
        if not seats or rule is None:
            self._window = None
        elif is_new:
            until = self._now + timedelta(seconds=rule.seconds(self.turns.state))
            people = tuple(seat for seat in seats if not self._table.bot_in(seat))
            self._window = Window(until=until, waiting=people)
        if self._window and (self._now >= self._window.until or not self._window.waiting):
            self._window = None
            # Bots go last, as nobody could beat them to it, and in no fixed order.
            for seat in self._chance.sample(seats, len(seats)):
                if (level := self._table.bot_in(seat)) and seat in self._interjectors():
                    self.turns.play_as_bot(seat, level)
            self._could_interject = bool(self._interjectors())

    def _interjectors(self) -> list[int]:
        rule = self.turns.game.interjections
        return rule.seats(self.turns.state) if rule else []

    def _bot_on_turn(self) -> tuple[int, str] | None:
        for seat in self.turns.turn:
            if level := self._table.bot_in(seat):
                return seat, level
        return None
