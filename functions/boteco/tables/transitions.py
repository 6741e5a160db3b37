"""A command, applied once: (table, command, now) -> (table, answer)."""

from dataclasses import replace
from datetime import datetime
from random import Random

from boteco.core.models import Json
from boteco.tables import chat, claims, commands, handover, lobby, membership, play, removal
from boteco.tables.interim import is_interim
from boteco.tables.model import ClubSnapshot, Table
from boteco.tables.receipts import (
    earlier_answer,
    filing_interim_receipts,
    with_creation_receipt,
    with_interim_receipt,
    with_receipt,
)


def create(
    command: commands.Create, uid: str, code: str, now: datetime, club: ClubSnapshot | None = None
) -> tuple[Table, Json]:
    table, answer = lobby.create(command, uid, code, now, club), {"table": code}
    table = with_creation_receipt(table, uid, command.id)
    return stamped(with_receipt(table, uid, command.id, answer), now), answer


def rematch(
    table: Table, uid: str, command_id: str, code: str, now: datetime
) -> tuple[Table, Table]:
    """This table, now pointing to the next, and the next."""
    sequel = follow(
        membership.with_a_host(lobby.sequel(table, uid, code, now), now), uid, command_id
    )
    return stamped(replace(table, rematch=code), now), sequel


def follow(sequel: Table, uid: str, command_id: str) -> Table:
    """Notes that someone who was carried into a rematch has come to it themselves."""
    if uid in sequel.receipts or uid not in sequel.members:
        return sequel
    return with_receipt(sequel, uid, command_id, {"table": sequel.code})


def has_left_before(sequel: Table, table: Table, uid: str) -> bool:
    """Whether someone has gone from a table without ever coming to the rematch that holds them."""
    is_gone = uid not in table.members or any(seat.away for seat in table.seats if seat.uid == uid)
    is_held = sequel.status == "lobby" and uid in sequel.members
    return is_gone and is_held and uid not in sequel.receipts


def change(
    table: Table, uid: str, command: commands.Change, now: datetime, rng: Random
) -> tuple[Table, Json]:
    """Returns the very same table when there is nothing to store."""
    if (answer := earlier_answer(table, uid, command.id)) is not None:
        return table, answer
    if isinstance(command, commands.Leave) and uid not in table.members:
        # Nothing that a client can read changes, but a late copy must not undo a `join`.
        return table if uid in table.bans else with_receipt(table, uid, command.id, {}), {}
    table.require_welcome(uid)
    if isinstance(command, commands.Wave) and claims.is_late(table, uid, command.step):
        return table, {}
    after = _apply(table, uid, command, now, rng)
    if isinstance(command, commands.Wave | commands.Tick) and is_interim(table, after):
        return stamped(with_interim_receipt(after, uid, command.id), now), {}
    if isinstance(command, commands.Tick | commands.PlayOut) and after is table:
        return table, _answer(table, after, uid, command)
    if not isinstance(command, commands.Tick):
        after = membership.note_activity(after, uid, now)
    after = concluded(table, after, now, rng)
    answer = _answer(table, after, uid, command)
    return with_receipt(after, uid, command.id, answer), answer


def concluded(before: Table, after: Table, now: datetime, rng: Random) -> Table:
    """Does what follows any change: a lobby may start, and the host's role may pass."""
    if after.status == "lobby" and (after.seats, after.options) != (before.seats, before.options):
        after = replace(after, waiting_since=now)
    if after.status == "lobby" and lobby.can_start(after):
        after = play.start(after, now, rng)
    return stamped(membership.with_a_host(filing_interim_receipts(after), now), now)


def _apply(table: Table, uid: str, command: commands.Change, now: datetime, rng: Random) -> Table:
    match command:
        case commands.MakeMove():
            return play.move(table, uid, command, now, rng)
        case commands.Tick():
            return play.tick(table, uid, now, rng)
        case commands.PlayOut():
            return play.play_out(table, uid, now, rng)
        case commands.CallOff():
            return play.call_off(table, uid, now)
        case commands.Wave():
            table = claims.wave(table, uid)
        case commands.Chat():
            return chat.say(table, uid, command.text, now)
        case commands.Nudge():
            return chat.nudge(table, uid, table.seat_meant(command.seat, command.name), now)
        case commands.CallWinner():
            return play.call_winner(table, uid, command.seat)
        case commands.SetAvatar():
            return lobby.set_avatar(table, uid, command.avatar)
        case commands.Join():
            after = lobby.join(table, uid, command, arriving=bool(command.arriving))
            return _seated(table, after, now, rng)
        case commands.AddGuest():
            after = lobby.add_guest(membership.resume(table, uid, now), uid, command.name)
            return _seated(table, after, now, rng)
        case commands.AddBot():
            return lobby.add_bot(table, uid, command.level)
        case commands.Remove():
            return removal.remove(table, uid, command, now, rng)
        case commands.Reorder():
            return lobby.reorder(table, uid, command.names, rng)
        case commands.Ready():
            table = lobby.set_ready(membership.resume(table, uid, now), uid, ready=command.ready)
        case commands.SetOptions():
            return lobby.set_options(table, uid, command.options)
        case commands.Configure():
            return lobby.configure(table, uid, command)
        case commands.Spectate():
            return membership.spectate(table, uid, command.name)
        case commands.Leave(op="forget"):
            table = membership.forget(table, uid, now)
        case commands.Leave():
            table = membership.leave(table, uid, now)
        case commands.Resume():
            table = membership.resume(table, uid, now)
        case commands.HandToBot():
            table = membership.hand_to_bot(table, uid, command, now)
        case commands.GiveSeat():
            table = handover.promise_seat(table, uid, command, now)
    return play.settle(table, now, rng)


def _answer(before: Table, after: Table, uid: str, command: commands.Change) -> Json:
    match command:
        case commands.Join():
            return {"seat": after.seat_of(uid)}
        case commands.AddBot() | commands.AddGuest():
            return {"seat": len(before.seats)}
        case commands.PlayOut():
            return {"status": after.status}
    return {}


def _seated(before: Table, after: Table, now: datetime, rng: Random) -> Table:
    is_newcomer = len(after.seats) > len(before.seats)
    return play.after_arrival(after, now, rng) if is_newcomer else after


def stamped(table: Table, now: datetime) -> Table:
    return replace(table, version=table.version + 1, updated_at=now)
