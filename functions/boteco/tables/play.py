"""During the game: a person's move, and whatever follows it without anyone's asking."""

from dataclasses import replace
from datetime import datetime
from random import Random

from boteco.core.errors import Malformed, Refusal
from boteco.tables import clock, handover, membership, permissions
from boteco.tables.chat import announce
from boteco.tables.claims import ClaimWindow
from boteco.tables.commands import MakeMove
from boteco.tables.match import MatchRunner, new_match
from boteco.tables.model import STAND_IN, Table
from boteco.tables.results import ResultBuilder

# Enough for seven bots to finish a trick, deal and bid. Any more wait for a `tick`.
BOT_MOVES_A_COMMIT = 16
BOT_MOVES_A_PLAY_OUT = 128
_BOT_MOVES_A_SHORT_PLAY_OUT = 8


def start(table: Table, now: datetime, rng: Random) -> Table:
    started = replace(
        table,
        status="playing",
        match=new_match(table, now, rng),
        waiting_since=now,
        active_at={},
        options_known_to=table.options_known_to or table.players,
    )
    return settle(started, now, rng)


def settle(table: Table, now: datetime, rng: Random) -> Table:
    """Plays on after a change in who holds the seats."""
    return _play_on(MatchRunner(table, rng), now) if table.status == "playing" else table


def move(table: Table, uid: str, command: MakeMove, now: datetime, rng: Random) -> Table:
    """The one thing that can take a finished party on to another pass."""
    own, game, raw = table.seat_of(uid), table.rules, command.move
    if table.match is None or table.called_off:
        permissions.require_playing(table)
    assert table.match is not None
    chosen = game.parse_move(raw)
    if game.party and isinstance(chosen, game.party.seat_moves):
        raise Malformed("bad_move", "Seats change through `join`, `add_guest` and `remove`.")
    if command.step not in (None, table.match.step) and not game.is_out_of_turn(raw):
        raise Refusal("stale_step", "The game has moved on since that move was chosen.")
    turns = MatchRunner(replace(membership.resume(table, uid, now), status="playing"), rng)
    turns.sync_absences()
    seat = turns.table.movers_for(turns.turn).get(uid, own)
    ClaimWindow(turns, now).require_closed(seat, raw["type"])
    turns.play(seat, chosen)
    turns.table = membership.acted(turns.table, seat)
    if command.wave:
        turns.table = replace(turns.table, waved_ahead=(seat, turns.step + 1))
    return _play_on(turns, now)


def tick(table: Table, uid: str, now: datetime, rng: Random) -> Table:
    table.require_member(uid)
    if table.due_at is None or now < table.due_at:
        return table
    turns = MatchRunner(table, rng)
    if table.turn_ends_at and now >= table.turn_ends_at:
        turns.table = membership.time_out(table, table.turn[0], now)
        turns.play_as_bot(table.turn[0], STAND_IN)
    return _play_on(turns, now, 1 if table.bot_by_bot else None)


def play_out(table: Table, uid: str, now: datetime, rng: Random) -> Table:
    """Leaves only the last event and hands, so that clients skip to them."""
    if table.status == "finished" and uid in table.players:
        return table
    permissions.require_allowed(table, uid, "play_out")
    moves = _BOT_MOVES_A_SHORT_PLAY_OUT if table.bot_by_bot else BOT_MOVES_A_PLAY_OUT
    table = _play_on(MatchRunner(table, rng), now, moves)
    assert table.match is not None
    hands = tuple(frames[-1:] for frames in table.match.hands)
    return replace(table, match=replace(table.match, events=table.match.events[-1:], hands=hands))


def call_winner(table: Table, uid: str, pick: int) -> Table:
    """Once, by someone who is out. It is for glory, and counts for nothing."""
    permissions.require_allowed(table, uid, "call_winner")
    own = table.seat_of(uid)
    if table.is_out(table.seat_meant(pick, None)):
        raise Malformed("bad_seat", "Name a seat that is still in the game.")
    return table.with_seat(own, replace(table.seats[own], called_winner=pick))


def call_off(table: Table, uid: str, now: datetime) -> Table:
    permissions.require_allowed(table, uid, "call_off")
    admin = table.club.admin if table.club and uid not in table.members else None
    who = admin or table.person(uid)
    return announce(replace(closed(table, now), called_off=True), "called_off", who, now)


def closed(table: Table, now: datetime) -> Table:
    """Finished, and waiting for nothing."""
    return replace(
        table,
        status="finished",
        ended_at=table.ended_at if table.status == "finished" else now,
        seats=tuple(replace(seat, heir=None) for seat in table.seats),
        window=None,
        due_at=None,
        turn_ends_at=None,
    )


def after_arrival(table: Table, now: datetime, rng: Random) -> Table:
    if table.match is None:
        return table
    turns = MatchRunner(table, rng)
    turns.add_seat()
    return _play_on(turns, now)


def after_removal(table: Table, seat: int, now: datetime, rng: Random) -> Table:
    if table.match is None:
        return table
    turns = MatchRunner(table, rng)
    turns.remove_seat(seat)
    return _play_on(turns, now)


def _play_on(turns: MatchRunner, now: datetime, bot_moves: int | None = None) -> Table:
    """Lets the bots play, and returns the table as it then stands."""
    if turns.table.status == "finished":
        return replace(turns.table, match=turns.match())
    if turns.turn:
        turns.sync_absences()
    if bot_moves is None:
        bot_moves = 0 if turns.table.bot_by_bot else BOT_MOVES_A_COMMIT
    claims = ClaimWindow(turns, now, bots_think=bot_moves > 0)
    for moves_left in reversed(range(bot_moves + 1)):
        claims.tend()
        handover.keep_promises(turns, now)
        bots = [(seat, level) for seat in turns.turn if (level := turns.table.bot_in(seat))]
        if turns.table.window or not bots or not moves_left:
            break
        turns.play_as_bot(*bots[0])
    table = replace(turns.table, match=turns.match())
    if not turns.turn:
        table = _with_result(closed(table, now))
    return clock.wound(table, now, turns.events_made)


def _with_result(table: Table) -> Table:
    assert table.match is not None
    if table.rules.scoring is None:
        return table
    builder = ResultBuilder(table.rules, table.match.holders)
    return replace(table, result=builder.result(table.state, table.away_seats, table.bans))
