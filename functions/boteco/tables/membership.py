"""People come, go quiet and come back, and the table must never wait for them for good."""

from dataclasses import replace
from datetime import datetime

from boteco.core.errors import Exhausted, Refusal
from boteco.core.text import clean_name
from boteco.tables import permissions
from boteco.tables.chat import announce
from boteco.tables.commands import HandToBot
from boteco.tables.looks import free_name
from boteco.tables.model import Table
from boteco.tables.views import Person

TIMEOUTS_IN_A_ROW = 2
MAX_SPECTATORS = 20


def spectate(table: Table, uid: str, name: str) -> Table:
    watcher = Person(uid=uid, name=free_name(table, clean_name(name)))
    if uid in (*table.players, *table.counts_for, *table.members):
        return relist(table, uid)
    if len(table.spectators) >= MAX_SPECTATORS and uid not in (table.owner, table.admin):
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
    table, own = send_away(table, uid, now), table.seat_of(uid)
    return table.with_seat(own, replace(table.seats[own], has_left=True))


def forget(table: Table, uid: str, now: datetime) -> Table:
    """Leaves, and stops being a member even where the seat is kept."""
    table = leave(table, uid, now)
    return (
        replace(table, forgotten_by=(*table.forgotten_by, uid)) if uid in table.members else table
    )


def relist(table: Table, uid: str) -> Table:
    """Undoes `forget`."""
    if uid not in table.forgotten_by:
        return table
    return replace(table, forgotten_by=tuple(each for each in table.forgotten_by if each != uid))


def send_away(table: Table, uid: str, now: datetime) -> Table:
    own = table.seats[table.seat_of(uid)]
    return table if own.away else announce(set_away(table, uid), "away", own, now)


def set_away(table: Table, uid: str) -> Table:
    seats = (replace(seat, away=True) if seat.uid == uid else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))


def resume(table: Table, uid: str, now: datetime) -> Table:
    table = _arrived(table, table.seat_of(uid), now)
    own = table.seats[table.seat_of(uid)]
    if not any(seat.away or seat.timeouts for seat in table.seats if seat.uid == uid):
        return table
    seats = (
        replace(s, away=False, has_left=False, timeouts=0, heir=None) if s.uid == uid else s
        for s in table.seats
    )
    table = replace(relist(table, uid), seats=tuple(seats))
    return announce(table, "back", own, now) if own.away else table


def _arrived(table: Table, number: int, now: datetime) -> Table:
    """If their turn came while they were loading, it starts now."""
    if not (seat := table.seats[number]).arriving:
        return table
    table = table.with_seat(number, replace(seat, arriving=False))
    return replace(table, waiting_since=now) if number in table.turn else table


def acted(table: Table, number: int) -> Table:
    """A move in time, even on someone else's phone, ends a seat's run of timeouts."""
    seat = table.seats[number]
    return table.with_seat(number, replace(seat, timeouts=0)) if seat.timeouts else table


def time_out(table: Table, number: int, now: datetime) -> Table:
    seat = replace(table.seats[number], timeouts=table.seats[number].timeouts + 1)
    table = table.with_seat(number, seat)
    is_gone = seat.timeouts >= TIMEOUTS_IN_A_ROW
    return send_away(table, seat.uid, now) if is_gone and seat.uid else table


def hand_to_bot(table: Table, uid: str, command: HandToBot, now: datetime) -> Table:
    table.seat_of(uid)
    number = command.seat if command.name is None else table.seat_meant(command.seat, command.name)
    silent = table.seats[number].uid if number in table.awaited else None
    if silent is None:
        raise Refusal("not_awaited", "The table is not waiting for anyone in that seat.")
    if now < permissions.hand_to_bot_at(table, number):
        raise Refusal("too_soon", "Wait until they have been silent, and their clock has run out.")
    return send_away(table, silent, now)


def note_activity(table: Table, uid: str, now: datetime) -> Table:
    """Someone who does anything in a lobby is there, and is not to be gone on without."""
    if table.status != "lobby" or uid not in table.players:
        return table
    others = {each: at for each, at in table.active_at.items() if each in table.players}
    table = replace(table, active_at=others | {uid: now})
    return resume(table, uid, now) if table.seats[table.seat_of(uid)].away else table


def with_a_host(table: Table, now: datetime) -> Table:
    """The role is the owner's while they are here, and is lent to someone who is otherwise."""
    here = [seat for seat in table.seats if seat.uid and not (seat.away or seat.guest)]
    if not here:
        return table
    members = table.club.members if table.club else {}
    host = max(here, key=lambda s: (s.uid == table.owner, s.uid in members, s.uid == table.host))
    if host.uid is None or host.uid == table.host:
        return table
    return announce(replace(table, host=host.uid), "host", host, now)
