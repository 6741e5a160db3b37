"""Sending someone from a table, perhaps for good."""

from dataclasses import replace
from datetime import datetime
from random import Random

from boteco.refusals import Exhausted, Malformed
from boteco.tables import lobby, play, presence
from boteco.tables.chat import announce
from boteco.tables.commands import Remove
from boteco.tables.table import Seat, Table

MAX_BANS = 100


def remove(table: Table, uid: str, command: Remove, now: datetime, chance: Random) -> Table:
    """The host removes anyone else, and anyone removes their own guests."""
    own = table.seat_of(uid)
    watcher = next((each for each in table.spectators if each.name == command.name), None)
    if watcher and (command.seat is None or all(s.name != command.name for s in table.seats)):
        table.require_host(uid)
        table = presence.leave(table, watcher.uid, now)
        return _banned(table, watcher.uid, watcher.name, now) if command.ban else table
    number = table.seat_meant(command.seat, command.name)
    if number == own:
        raise Malformed("bad_seat", "Name a seat that is not your own.")
    gone = table.seats[number]
    if uid != gone.uid:
        table.require_host(uid)
    if command.ban and gone.uid and not gone.guest:
        table = _banned(table, gone.uid, gone.name, now)
        if _must_keep_seats(table):
            return play.settle(presence.set_away(table, gone.uid), now, chance)
    lobby.require_open_seating(table)
    return play.after_removal(_without_seat(table, number, table.seats[own]), number, now, chance)


def _must_keep_seats(table: Table) -> bool:
    """A game that cannot lose a seat goes on with it away."""
    if table.seating.stays_open:
        return table.match is not None and len(table.seats) == table.rules.players[0]
    return table.status == "playing"


def _banned(table: Table, uid: str, name: str, now: datetime) -> Table:
    if uid in table.bans:
        return table
    if len(table.bans) >= MAX_BANS:
        raise Exhausted("too_many_bans", f"At most {MAX_BANS} may be banned from a table.")
    return announce(replace(table, bans=(*table.bans, uid)), "banned", name, now)


def _without_seat(table: Table, number: int, host: Seat) -> Table:
    """Its guests pass to the host."""
    gone = table.seats[number]
    owner = None if gone.guest else gone.uid
    seats = (
        replace(seat, uid=host.uid, away=host.away, timeouts=0)
        if seat.guest and seat.uid == owner
        else seat
        for seat in table.seats[:number] + table.seats[number + 1 :]
    )
    forgotten_by = tuple(uid for uid in table.forgotten_by if uid != owner)
    return replace(table, seats=tuple(seats), forgotten_by=forgotten_by)
