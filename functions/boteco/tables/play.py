"""During the game: a person's move, and whatever follows it by itself."""

from dataclasses import replace
from datetime import datetime, timedelta

from boteco.core.commands import Request
from boteco.core.errors import Malformed, Refusal
from boteco.core.models import Json
from boteco.games.bots import adviser_for
from boteco.games.seats import require_turn
from boteco.tables import commands, permissions, presence
from boteco.tables.chat import announce
from boteco.tables.claims import ClaimWindowRunner, without_waiting_for
from boteco.tables.match import MatchRunner, new_match
from boteco.tables.model import STAND_IN, Table
from boteco.tables.results import ResultBuilder

# This is enough for seven bots to finish a trick, deal and bid. Any more wait for a `tick`.
BOT_MOVES_PER_COMMIT = 16
BOT_MOVES_PER_PLAY_OUT = 128
_BOT_MOVES_PER_SHORT_PLAY_OUT = 8
_BOT_REST = timedelta(seconds=1)
# A turn's clock allows for the time that clients take to show what led up to it.
_TIME_TO_SHOW_AN_EVENT = timedelta(seconds=0.8)


def move(table: Table, command: commands.MakeMove, request: Request) -> Table:
    """Applies a player's move, then any bot moves that follow.

    This checks the sender and the move's shape. The game's own `apply` checks that it is legal.
    """
    uid, now, rng = request
    own, game = table.seat_of(uid), table.rules
    if table.match is None:
        raise Refusal("not_started", "The game has not started.")
    if table.called_off:
        raise Refusal("game_over", "The game is over.")
    permissions.require_unpaused(table)
    chosen = game.parse_move(command.move)
    if game.is_table_move(chosen):
        raise Malformed("bad_move", "Only the table makes that move, in answer to a command.")
    if command.step not in (None, table.match.step) and not game.is_out_of_turn(command.move):
        raise Refusal("stale_step", "The game has moved on since that move was chosen.")
    # A move at a finished party starts its next pass. A finished card game refuses the move.
    runner = MatchRunner(replace(presence.bring_back(table, uid, now), status="playing"), rng)
    runner.sync_absences()
    seat = runner.table.movers_for(runner.turn).get(uid, own)
    ClaimWindowRunner(runner, now).require_closed(seat, command.move["type"])
    runner.play(seat, chosen)
    runner.table = runner.table.with_seat(seat, replace(runner.table.seats[seat], timeouts=0))
    if command.wave:
        runner.table = replace(runner.table, waved_ahead=(seat, runner.step + 1))
    return _run_bots(runner, now)


def wave(table: Table, command: commands.Wave, request: Request) -> Table:
    """Lets the open window go by. A wave that was meant for an earlier window does nothing."""
    seat, window = table.seat_of(request.uid), table.window
    if window is None or table.paused or command.step not in (None, window.step):
        return table
    return play_on(replace(table, window=without_waiting_for(window, [seat])), request)


def tick(table: Table, _command: commands.Tick, request: Request) -> Table:
    """Does what is due by now: closes a window, times a turn out, or lets bots move."""
    uid, now, rng = request
    if uid not in table.screens:
        table.require_member(uid)
    if table.due_at is None or now < table.due_at:
        return table
    runner = MatchRunner(table, rng)
    if table.turn_ends_at and now >= table.turn_ends_at:
        runner.table = presence.pause_if_unattended(
            presence.time_out(table, table.turn[0], now), now
        )
        if not runner.table.paused:
            runner.play_as_bot(table.turn[0], STAND_IN)
    return _run_bots(runner, now, 1 if table.bot_by_bot else None)


def play_out(table: Table, _command: commands.PlayOut, request: Request) -> Table:
    """Lets bots play many moves, and keeps only the last event, so that clients skip to it."""
    if table.status == "finished" and request.uid in table.players:
        return table
    permissions.require_allowed(table, request.uid, "play_out")
    moves = _BOT_MOVES_PER_SHORT_PLAY_OUT if table.bot_by_bot else BOT_MOVES_PER_PLAY_OUT
    table = _run_bots(MatchRunner(table, request.rng), request.now, moves)
    assert table.match is not None
    hands = tuple(frames[-1:] for frames in table.match.hands)
    return replace(table, match=replace(table.match, events=table.match.events[-1:], hands=hands))


def vote_on_last_round(table: Table, command: commands.LastRound, request: Request) -> Table:
    """Asks for a last round or agrees to one. Anyone who is still in may instead end the asking."""
    uid = request.uid
    if table.status == "playing" and table.is_last_round and uid in table.players:
        return table
    permissions.require_allowed(table, uid, "last_round")
    votes = tuple(dict.fromkeys([*table.last_round_votes, uid])) if command.agree else ()
    table = presence.bring_back(table, uid, request.now)
    return play_on(replace(table, last_round_votes=votes), request)


def call_winner(table: Table, command: commands.CallWinner, request: Request) -> Table:
    """Notes whom a player who is out expects to win. It changes no result."""
    permissions.require_allowed(table, request.uid, "call_winner")
    own = table.seat_of(request.uid)
    if table.is_out(table.find_seat(command.seat, None)):
        raise Malformed("bad_seat", "Name a seat that is still in the game.")
    return table.with_seat(own, replace(table.seats[own], called_winner=command.seat))


def call_off(table: Table, _command: commands.CallOff, request: Request) -> Table:
    uid, now, _ = request
    permissions.require_allowed(table, uid, "call_off")
    who = table.manager(uid)
    return announce(replace(finish(table, now), called_off=True), "called_off", who, now)


def hint(table: Table, request: Request) -> Json:
    """Returns what the best bot would do in the sender's place, where the host allows it."""
    seat, game = table.seat_of(request.uid), table.rules
    advise = adviser_for(game)
    if not (table.hints and table.match and advise):
        raise Refusal("no_hints", "This table gives no hints.")
    require_turn(game.turn(table.state), seat)
    views = game.public_view(table.state), game.bot_view(table.state, seat)
    advised, reason, odds = advise(*views, request.rng)
    as_json = advised.model_dump(mode="json", exclude_none=True)
    return {"move": as_json, "reason": reason, "chance": odds}


def start(table: Table, request: Request) -> Table:
    started = replace(
        table,
        status="playing",
        match=new_match(table, request.now, request.rng),
        waiting_since=request.now,
        active_at={},
        options_known_to=table.options_known_to or table.players,
    )
    return play_on(started, request)


def play_on(table: Table, request: Request) -> Table:
    """Lets a running game go on after a change in who holds its seats."""
    if table.status != "playing":
        return table
    return _run_bots(MatchRunner(table, request.rng), request.now)


def after_arrival(table: Table, request: Request) -> Table:
    """Tells a game under way that the table has one more seat, its last."""
    if table.match is None:
        return table
    runner = MatchRunner(table, request.rng)
    runner.add_seat()
    return _run_bots(runner, request.now)


def after_removal(table: Table, seat: int, request: Request) -> Table:
    """Tells a game under way that this seat has gone."""
    if table.match is None:
        return table
    runner = MatchRunner(table, request.rng)
    runner.remove_seat(seat)
    return _run_bots(runner, request.now)


def finish(table: Table, now: datetime) -> Table:
    """Returns the table as finished, and waiting for nothing."""
    return replace(
        table,
        status="finished",
        ended_at=table.ended_at if table.status == "finished" else now,
        seats=tuple(replace(seat, heir=None) for seat in table.seats),
        spectators=tuple(each.replace(is_accepted=False) for each in table.spectators),
        paused=None,
        last_round_votes=(),
        window=None,
        due_at=None,
        turn_ends_at=None,
    )


def _run_bots(runner: MatchRunner, now: datetime, bot_moves: int | None = None) -> Table:
    """Lets the bots play, and returns the table as it then stands."""
    if runner.table.status == "finished":
        return replace(runner.table, match=runner.match())
    if runner.turn:
        runner.sync_absences()
    if bot_moves is None:
        bot_moves = 0 if runner.table.bot_by_bot else BOT_MOVES_PER_COMMIT
    window = ClaimWindowRunner(runner, now, bots_think=bot_moves > 0)
    for moves_left in reversed(range(bot_moves + 1)):
        if not runner.table.paused:
            window.update()
        runner.apply_last_round(now)
        runner.apply_handovers(now)
        runner.seat_latecomers(now)
        bots = [(seat, level) for seat in runner.turn if (level := runner.table.bot_in(seat))]
        if runner.table.window or runner.table.paused or not bots or not moves_left:
            break
        runner.play_as_bot(*bots[0])
    table = replace(runner.table, match=runner.match())
    if not runner.turn:
        table = _with_result(finish(table, now))
    return _set_deadlines(table, now, runner.events_made)


def _with_result(table: Table) -> Table:
    assert table.match is not None
    if table.rules.scoring is None:
        return table
    builder = ResultBuilder(table.rules, table.match.holders)
    return replace(table, result=builder.result(table.state, table.away_seats, table.bans))


def _set_deadlines(table: Table, now: datetime, events: int) -> Table:
    """Sets when the table next needs a `tick`: for its window, its bots or its turn clock."""
    if table.paused:
        return replace(table, turn_ends_at=None, due_at=None)
    if events or table.window:
        since = now + _TIME_TO_SHOW_AN_EVENT * max(0, events - 1)
        table = replace(table, waiting_since=since, extra_seconds=0)
    ends_at = due_at = None
    if table.window:
        due_at = table.window.until
    elif any(map(table.bot_in, table.turn)):
        due_at = now if table.bot_by_bot else now + _BOT_REST
    elif table.turn_seconds and any(not table.seats[n].arriving for n in table.turn):
        seconds = table.turn_seconds + table.extra_seconds
        due_at = ends_at = table.waiting_since + timedelta(seconds=seconds)
    return replace(table, turn_ends_at=ends_at, due_at=due_at)
