"""Stopping for a while: a pause for the whole table, a break for one, and changing the clock."""

from dataclasses import replace
from datetime import timedelta

from boteco.core.commands import Request
from boteco.tables import commands, permissions, play, presence
from boteco.tables.chat import announce
from boteco.tables.model import Table
from boteco.tables.views import Pause

PROTECTED_FOR = timedelta(minutes=5)
"""For this long, only whoever paused or the host may end a pause."""
# Short pauses cost this much of the allowance too, or they could be repeated for ever.
_LEAST_COST = timedelta(minutes=2)


def pause(table: Table, _command: commands.Pause, request: Request) -> Table:
    uid, now, _ = request
    if table.paused and uid in table.players:  # Someone else was quicker.
        return table
    permissions.require_allowed(table, uid, "pause")
    paused = Pause(by=uid, at=now, anyone_at=now + PROTECTED_FOR)
    return play.play_on(replace(table, paused=paused), request)


def unpause(table: Table, _command: commands.Unpause, request: Request) -> Table:
    """Ends the pause. The turn and any claim window keep the time that they had left."""
    uid, now, _ = request
    if (paused := table.paused) is None:
        table.require_member(uid)
        return table
    if uid not in table.players or now < paused.anyone_at:
        permissions.require_allowed(table, uid, "unpause")
    if uid in table.players:
        table = presence.bring_back(table, uid, now)
    lasted, used = now - paused.at, dict(table.pause_seconds_used)
    if paused.by:
        cost = min(max(lasted, _LEAST_COST), PROTECTED_FOR)
        used[paused.by] = used.get(paused.by, 0) + cost.total_seconds()
    after = replace(
        table,
        paused=None,
        pause_seconds_used=used,
        waiting_since=table.waiting_since + lasted,
        window=table.window and table.window.replace(until=table.window.until + lasted),
    )
    return play.play_on(after, request)


def take_break(table: Table, _command: commands.TakeBreak, request: Request) -> Table:
    """A bot plays for the sender until they `resume`, unless that leaves nobody playing."""
    uid, now, _ = request
    permissions.require_allowed(table, uid, "take_break")
    table, own = presence.mark_away(table, uid), table.seat_of(uid)
    if not table.seats[own].on_break:
        table = table.with_seat(own, replace(table.seats[own], on_break=True, has_left=False))
        table = announce(table, "on_break", table.seats[own], now)
    return play.play_on(presence.pause_if_unattended(table, now), request)


def set_clock(table: Table, seconds: int, request: Request) -> Table:
    """Changes the clock in mid-game. The turn under way never gets less time by it."""
    if table.turn_seconds:
        this_turn = table.turn_seconds + table.extra_seconds
    else:  # The cap stops a host from stalling by turning the clock off and on.
        elapsed = (table.paused.at if table.paused else request.now) - table.waiting_since
        this_turn = min(elapsed.total_seconds() + seconds, commands.MAX_TURN_SECONDS)
    after = replace(table, turn_seconds=seconds, extra_seconds=max(0, this_turn - seconds))
    return play.play_on(after, request)
