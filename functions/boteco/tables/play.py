"""During the game: a person's move, and whatever follows it without anyone's asking."""

from dataclasses import replace
from datetime import datetime
from random import Random

from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables import clock, handover, presence
from boteco.tables.claims import Claims
from boteco.tables.documents import Status
from boteco.tables.table import STAND_IN, Table
from boteco.tables.turns import Turns, new_match

# Enough for seven bots to finish a trick, deal and bid. Any more wait for a `tick`.
BOT_MOVES_A_COMMIT = 16


def start(table: Table, now: datetime, chance: Random) -> Table:
    return settle(replace(table, match=new_match(table, chance), waiting_since=now), now, chance)


def settle(table: Table, now: datetime, chance: Random) -> Table:
    """Plays on after a change in who holds the seats."""
    return _play_on(Turns(table, chance), now) if table.match else table


def move(
    table: Table, uid: str, raw: Json, step: int | None, now: datetime, chance: Random
) -> Table:
    own, game = table.seat_of(uid), table.rules
    if table.match is None:
        raise Refusal("not_started", "The game has not started.")
    chosen = game.parse_move(raw)
    table.seating.require_players_move(chosen)
    if step not in (None, table.match.step) and not game.is_out_of_turn(raw):
        raise Refusal("stale_step", "The game has moved on since that move was chosen.")
    turns = Turns(presence.resume(table, uid, now), chance)
    seat = table.movers.get(uid, own)
    Claims(turns, now).require_closed(seat, raw["type"])
    turns.play(seat, chosen)
    return _play_on(turns, now)


def tick(table: Table, uid: str, now: datetime, chance: Random) -> Table:
    table.name_of(uid)
    if table.due_at is None or now < table.due_at:
        return table
    turns = Turns(table, chance)
    if table.turn_ends_at and now >= table.turn_ends_at:
        turns.table = presence.time_out(table, table.turn[0], now)
        turns.play_as_bot(table.turn[0], STAND_IN)
    return _play_on(turns, now)


def after_arrival(table: Table, now: datetime, chance: Random) -> Table:
    if table.match is None:
        return table
    turns = Turns(table, chance)
    table.seating.seat_added(turns)
    return _play_on(turns, now)


def after_removal(table: Table, seat: int, now: datetime, chance: Random) -> Table:
    if table.match is None:
        return table
    turns = Turns(table, chance)
    table.seating.seat_removed(turns, seat)
    return _play_on(turns, now)


def _play_on(turns: Turns, now: datetime) -> Table:
    """Lets the bots play, and returns the table as it then stands."""
    claims = Claims(turns, now)
    for moves_left in reversed(range(BOT_MOVES_A_COMMIT + 1)):
        claims.tend()
        handover.keep_promises(turns, now)
        bots = [(seat, level) for seat in turns.turn if (level := turns.table.bot_in(seat))]
        if turns.table.window or not bots or not moves_left:
            break
        turns.play_as_bot(*bots[0])
    status: Status = "playing" if turns.turn else "finished"
    return clock.wound(
        replace(turns.table, status=status, match=turns.match()), now, turns.events_made
    )
