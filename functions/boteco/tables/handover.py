"""Giving a seat that a bot plays to someone who is watching."""

from dataclasses import replace
from datetime import datetime

from boteco.core.errors import Malformed
from boteco.tables import permissions
from boteco.tables.chat import announce
from boteco.tables.commands import GiveSeat
from boteco.tables.match import MatchRunner
from boteco.tables.model import Table


def promise_seat(table: Table, uid: str, command: GiveSeat, now: datetime) -> Table:
    permissions.require_manager(table, uid)
    number = command.seat if command.name is None else table.seat_meant(command.seat, command.name)
    permissions.require_giving(table, uid, number)
    heir = next((each for each in table.spectators if each.uid == command.to), None)
    if heir is None or not permissions.may_take_a_seat(table, heir.uid):
        raise Malformed("bad_seat", "Name a spectator who has had no seat in this game.")
    table = table.with_seat(number, replace(table.seats[number], heir=heir))
    return announce(table, "promised", heir, now, table.seats[number])


def keep_promises(turns: MatchRunner, now: datetime) -> None:
    """Between deals, so that the newcomer never sees a hand that somebody else has played."""
    is_between_deals = turns.game.is_between_deals
    for number, seat in enumerate(turns.table.seats):
        if seat.heir is None:
            continue
        if turns.game.is_out(turns.state, number):
            turns.table = turns.table.with_seat(number, replace(seat, heir=None))
        elif turns.turn and is_between_deals and is_between_deals(turns.state):
            turns.note_handover(number, seat.heir)
            turns.table = _hand_over(turns.table, number, now)


def _hand_over(table: Table, number: int, now: datetime) -> Table:
    seat = table.seats[number]
    assert seat.heir is not None
    taken = replace(
        seat,
        uid=seat.heir.uid,
        name=seat.heir.name,
        avatar=None,
        bot=None,
        away=False,
        has_left=False,
        timeouts=0,
        heir=None,
    )
    table = replace(
        table,
        spectators=tuple(each for each in table.spectators if each != seat.heir),
        forgotten_by=tuple(uid for uid in table.forgotten_by if uid != seat.uid),
    )
    return announce(table.with_seat(number, taken), "seated", taken, now, seat)
