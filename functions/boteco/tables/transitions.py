"""A command, applied once: (table, command, now) -> (table, answer)."""

from dataclasses import replace
from datetime import datetime
from itertools import chain
from random import Random

from boteco.model import Json
from boteco.tables import chat, claims, commands, handover, lobby, play, presence
from boteco.tables.table import Receipt, Table

RECEIPTS_A_USER = 16


def create(command: commands.Create, uid: str, code: str, now: datetime) -> tuple[Table, Json]:
    answer = {"table": code}
    receipt = Receipt(uid=uid, id=command.id, answer=answer)
    return _stamp(lobby.create(command, uid, code, now), receipt, now), answer


def rematch(
    table: Table, uid: str, command_id: str, code: str, now: datetime
) -> tuple[Table, Table]:
    """This table, now pointing to the next, and the next."""
    receipt = Receipt(uid=uid, id=command_id, answer={"table": code})
    sequel = lobby.sequel(table, uid, code, now)
    return _stamp(replace(table, rematch=code), receipt, now), sequel


def change(
    table: Table, uid: str, command: commands.Change, now: datetime, chance: Random
) -> tuple[Table, Json]:
    """Returns the very same table when there is nothing to store."""
    for receipt in table.receipts:
        if receipt["id"] == command.id and receipt["uid"] == uid:
            return table, receipt["answer"]
    if isinstance(command, commands.Leave) and uid not in table.members:
        return table, {}
    after = _apply(table, uid, command, now, chance)
    if isinstance(command, commands.Tick) and after is table:
        return table, {}
    if after.status == "lobby" and (after.seats, after.options) != (table.seats, table.options):
        after = replace(after, waiting_since=now)
    if after.status == "lobby" and lobby.can_start(after):
        after = play.start(after, now, chance)
    answer: Json = {}
    if isinstance(command, commands.Join):
        answer = {"seat": after.seat_of(uid)}
    elif isinstance(command, commands.AddBot | commands.AddGuest):
        answer = {"seat": len(table.seats)}
    receipt = Receipt(uid=uid, id=command.id, answer=answer)
    return _stamp(presence.with_a_host(after, now), receipt, now), answer


def _apply(
    table: Table, uid: str, command: commands.Change, now: datetime, chance: Random
) -> Table:
    match command:
        case commands.MakeMove():
            return play.move(table, uid, command.move, command.step, now, chance)
        case commands.Tick():
            return play.tick(table, uid, now, chance)
        case commands.Wave():
            table = claims.wave(table, uid)
        case commands.Chat():
            return chat.say(table, uid, command.text, now)
        case commands.Join():
            return _seated(table, lobby.join(table, uid, command.name, command.color), now, chance)
        case commands.AddGuest():
            return _seated(table, lobby.add_guest(table, uid, command.name), now, chance)
        case commands.AddBot():
            return lobby.add_bot(table, uid, command.level)
        case commands.Remove():
            table = lobby.remove(table, uid, command.seat)
            return play.after_removal(table, command.seat, now, chance)
        case commands.Ready():
            return lobby.set_ready(presence.resume(table, uid, now), uid, ready=command.ready)
        case commands.SetOptions():
            return lobby.set_options(table, uid, command.options)
        case commands.Configure():
            return lobby.configure(table, uid, command)
        case commands.Spectate():
            return presence.spectate(table, uid, command.name)
        case commands.Leave():
            table = presence.leave(table, uid, now)
        case commands.Resume():
            table = presence.resume(table, uid, now)
        case commands.HandToBot():
            table = presence.hand_to_bot(table, uid, command.seat, now)
        case commands.GiveSeat():
            table = handover.promise_seat(table, uid, command.seat, command.to, now)
    return play.settle(table, now, chance)


def _seated(before: Table, after: Table, now: datetime, chance: Random) -> Table:
    return after if after is before else play.after_arrival(after, now, chance)


def _stamp(table: Table, receipt: Receipt, now: datetime) -> Table:
    by_member: dict[str, list[Receipt]] = {member: [] for member in table.members}
    for each in (*table.receipts, receipt):
        if each["uid"] in by_member:
            by_member[each["uid"]].append(each)
    kept = chain.from_iterable(own[-RECEIPTS_A_USER:] for own in by_member.values())
    return replace(table, version=table.version + 1, updated_at=now, receipts=tuple(kept))
