"""Sending someone from a table, perhaps for good."""

from dataclasses import replace
from datetime import datetime
from random import Random

from boteco.tables import membership, permissions, play
from boteco.tables.chat import announce
from boteco.tables.commands import Remove
from boteco.tables.model import Seat, Table
from boteco.tables.views import Person


def remove(table: Table, uid: str, command: Remove, now: datetime, rng: Random) -> Table:
    if uid not in permissions.managers(table):
        table.seat_of(uid)  # Before a name is looked up, so that a stranger learns none.
    who = _meant(table, command)
    if command.ban and (user := permissions.user_in(who)):
        permissions.require_ban(table, uid, who)
        table = announce(replace(table, bans=(*table.bans, user)), "banned", who, now)
        if isinstance(who, Seat) and permissions.must_keep_seat(table, who):
            return play.settle(membership.set_away(table, user), now, rng)
    else:
        permissions.require_removal(table, uid, who)
    if isinstance(who, Person):
        return membership.leave(table, who.uid, now)
    number = table.seats.index(who)
    return play.after_removal(_without_seat(table, number, uid), number, now, rng)


def _meant(table: Table, command: Remove) -> Seat | Person:
    watcher = next((each for each in table.spectators if each.name == command.name), None)
    if watcher and (command.seat is None or all(s.name != command.name for s in table.seats)):
        return watcher
    return table.seats[table.seat_meant(command.seat, command.name)]


def _without_seat(table: Table, number: int, remover: str) -> Table:
    """Its guests pass to whoever removed it, or else to another player, or else go too."""
    user = permissions.user_in(table.seats[number])
    rest = table.seats[:number] + table.seats[number + 1 :]
    phones = [seat for seat in rest if permissions.user_in(seat)]
    phones.sort(key=lambda seat: (seat.uid != remover, seat.away))
    seats = (
        replace(seat, uid=phones[0].uid, away=phones[0].away, timeouts=0)
        if seat.guest and seat.uid == user
        else seat
        for seat in rest
        if phones or not seat.guest
    )
    forgotten_by = tuple(uid for uid in table.forgotten_by if uid != user)
    return replace(table, seats=tuple(seats), forgotten_by=forgotten_by)
