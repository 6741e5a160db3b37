"""Giving a seat that a bot plays to someone who is watching."""

from dataclasses import replace
from datetime import datetime

from boteco.refusals import Malformed, Refusal
from boteco.tables.chat import announce
from boteco.tables.commands import GiveSeat
from boteco.tables.table import Table
from boteco.tables.turns import Turns


def promise_seat(table: Table, uid: str, command: GiveSeat, now: datetime) -> Table:
    table.require_host(uid)
    heir = next((each for each in table.spectators if each.uid == command.to), None)
    is_promised = any(seat.heir == heir for seat in table.seats)
    if table.status != "playing" or not table.seating.takes_bots:
        raise Refusal("not_in_this_game", "A seat is given only during a card game.")
    number = table.seat_meant(command.seat, command.name)
    if heir is None or is_promised or not table.bot_in(number) or table.is_out(number):
        raise Malformed("bad_seat", "Name a seat that a bot is playing, and a spectator.")
    table = table.with_seat(number, replace(table.seats[number], heir=heir))
    return announce(table, "promised", heir.name, now, table.seats[number].name)


def keep_promises(turns: Turns, now: datetime) -> None:
    """Between deals, so that the newcomer never sees a hand that somebody else has played."""
    for number, seat in enumerate(turns.table.seats):
        if seat.heir is None:
            continue
        if turns.game.is_out(turns.state, number):
            turns.table = turns.table.with_seat(number, replace(seat, heir=None))
        elif turns.turn and turns.game.is_between_deals(turns.state):
            turns.note_handover(number, seat.heir.name)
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
        timeouts=0,
        heir=None,
    )
    table = replace(
        table,
        spectators=tuple(each for each in table.spectators if each != seat.heir),
        forgotten_by=tuple(uid for uid in table.forgotten_by if uid != seat.uid),
    )
    return announce(table.with_seat(number, taken), "seated", taken.name, now, seat.name)
