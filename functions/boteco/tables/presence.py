"""People come, go quiet and come back, and the table must never wait for them for good."""

from dataclasses import replace
from datetime import datetime, timedelta

from boteco.refusals import Exhausted, Refusal
from boteco.tables.chat import announce
from boteco.tables.documents import Person
from boteco.tables.table import Table
from boteco.tables.text import clean_name

SILENCE = timedelta(seconds=60)
TIMEOUTS_IN_A_ROW = 2
MAX_SPECTATORS = 20


def spectate(table: Table, uid: str, name: str) -> Table:
    watcher = Person(uid=uid, name=clean_name(name))
    if uid in table.members:
        return table
    if len(table.spectators) >= MAX_SPECTATORS:
        raise Exhausted("too_many_spectators", f"At most {MAX_SPECTATORS} may watch a table.")
    return replace(table, spectators=(*table.spectators, watcher))


def leave(table: Table, uid: str, now: datetime) -> Table:
    """A lobby's seat is given up; in a game a bot keeps it."""
    if uid not in table.players:
        seats = (replace(s, heir=None) if s.heir and s.heir.uid == uid else s for s in table.seats)
        rest = tuple(each for each in table.spectators if each.uid != uid)
        return replace(table, spectators=rest, seats=tuple(seats))
    if table.status == "lobby":
        return replace(table, seats=tuple(seat for seat in table.seats if seat.uid != uid))
    return send_away(table, uid, now)


def send_away(table: Table, uid: str, now: datetime) -> Table:
    own = table.seats[table.seat_of(uid)]
    if own.away:
        return table
    seats = (replace(seat, away=True) if seat.uid == uid else seat for seat in table.seats)
    return announce(replace(table, seats=tuple(seats)), "away", own.name, now)


def resume(table: Table, uid: str, now: datetime) -> Table:
    own = table.seats[table.seat_of(uid)]
    if not (own.away or own.timeouts):
        return table
    seats = (
        replace(s, away=False, timeouts=0, heir=None) if s.uid == uid else s for s in table.seats
    )
    table = replace(table, seats=tuple(seats))
    return announce(table, "back", own.name, now) if own.away else table


def time_out(table: Table, number: int, now: datetime) -> Table:
    seat = replace(table.seats[number], timeouts=table.seats[number].timeouts + 1)
    table = table.with_seat(number, seat)
    is_gone = seat.timeouts >= TIMEOUTS_IN_A_ROW
    return send_away(table, seat.uid, now) if is_gone and seat.uid else table


def hand_to_bot(table: Table, uid: str, number: int, now: datetime) -> Table:
    table.seat_of(uid)
    silent = table.seats[number].uid if number in table.awaited else None
    if silent is None:
        raise Refusal("not_awaited", "The table is not waiting for anyone in that seat.")
    if now < table.waiting_since + SILENCE:
        raise Refusal("too_soon", f"Give them {SILENCE.seconds} seconds first.")
    return send_away(table, silent, now)


def with_a_host(table: Table, now: datetime) -> Table:
    """The role passes on from a host who is not here."""
    here = {
        seat.uid: seat.name for seat in table.seats if seat.uid and not (seat.away or seat.guest)
    }
    if table.host in here or not here:
        return table
    host, name = next(iter(here.items()))
    return announce(replace(table, host=host), "host", name, now)
