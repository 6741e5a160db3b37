"""People go quiet and come back, and a table must never wait for them for good."""

from dataclasses import replace
from datetime import datetime

from boteco.tables.chat import announce
from boteco.tables.model import Table
from boteco.tables.views import Pause

TIMEOUTS_IN_A_ROW = 2


def leave(table: Table, uid: str, now: datetime) -> Table:
    """Takes a spectator out, frees a seat in a lobby, or leaves a seat in a game to a bot."""
    if uid not in table.players:
        seats = (replace(s, heir=None) if s.heir and s.heir.uid == uid else s for s in table.seats)
        return replace(table, seats=tuple(seats)).without_spectator(uid)
    if table.status == "lobby":
        return replace(table, seats=tuple(seat for seat in table.seats if seat.uid != uid))
    table, own = send_away(table, uid, now), table.seat_of(uid)
    return table.with_seat(own, replace(table.seats[own], has_left=True, on_break=False))


def undo_forget(table: Table, uid: str) -> Table:
    return replace(table, forgotten_by=tuple(each for each in table.forgotten_by if each != uid))


def send_away(table: Table, uid: str, now: datetime) -> Table:
    """Marks a player as away, and says so in the chat."""
    own = table.seats[table.seat_of(uid)]
    return table if own.away else announce(mark_away(table, uid), "away", own, now)


def mark_away(table: Table, uid: str) -> Table:
    """Marks a player, and the guests on their phone, as away."""
    seats = (replace(seat, away=True) if seat.uid == uid else seat for seat in table.seats)
    return replace(table, seats=tuple(seats))


def bring_back(table: Table, uid: str, now: datetime) -> Table:
    """Marks a player as here: no longer loading, away or timing out."""
    number = table.seat_of(uid)
    if table.seats[number].arriving:
        table = table.with_seat(number, replace(table.seats[number], arriving=False))
        if number in table.turn:  # Their turn came while they were loading, so it starts now.
            table = replace(table, waiting_since=table.paused.at if table.paused else now)
    own = table.seats[number]
    if not any(seat.away or seat.timeouts for seat in table.seats if seat.uid == uid):
        return table
    seats = (
        replace(s, away=False, has_left=False, on_break=False, timeouts=0, heir=None)
        if s.uid == uid
        else s
        for s in table.seats
    )
    table = replace(undo_forget(table, uid), seats=tuple(seats))
    return announce(table, "back", own, now) if own.away else table


def time_out(table: Table, number: int, now: datetime) -> Table:
    seat = replace(table.seats[number], timeouts=table.seats[number].timeouts + 1)
    table = table.with_seat(number, seat)
    is_gone = seat.timeouts >= TIMEOUTS_IN_A_ROW
    return send_away(table, seat.uid, now) if is_gone and seat.uid else table


def pause_if_unattended(table: Table, now: datetime) -> Table:
    """Pauses once everyone who is still in has timed out or is away, so that bots do not finish."""
    is_unattended = all(seat.away or seat.timeouts for seat in table.contenders)
    have_all_left = all(seat.has_left or seat.guest for seat in table.contenders)
    if table.paused or have_all_left or not is_unattended:
        return table
    return replace(table, paused=Pause(by=None, at=now, anyone_at=now), waiting_since=now)


def note_activity(table: Table, uid: str, now: datetime) -> Table:
    """Notes that a player has done something in a lobby, so that nobody goes on without them."""
    if table.status != "lobby" or uid not in table.players:
        return table
    others = {each: at for each, at in table.active_at.items() if each in table.players}
    table = replace(table, active_at=others | {uid: now})
    return bring_back(table, uid, now) if table.seats[table.seat_of(uid)].away else table


def assign_host(table: Table, now: datetime) -> Table:
    """Gives the role to the owner while they are here, and otherwise lends it to someone who is."""
    here = [seat for seat in table.seats if seat.uid and not (seat.away or seat.guest)]
    if not here:
        return table
    members = table.club.members if table.club else {}
    host = max(here, key=lambda s: (s.uid == table.owner, s.uid in members, s.uid == table.host))
    if host.uid is None or host.uid == table.host:
        return table
    return announce(replace(table, host=host.uid), "host", host, now)
