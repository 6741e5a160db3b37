"""A command, applied once: (table, command, now) -> (table, answer)."""

from dataclasses import replace
from datetime import datetime
from random import Random

from boteco.model import Json
from boteco.tables import lobby, play
from boteco.tables.commands import (
    AddBot,
    AddGuest,
    Change,
    Create,
    Join,
    MakeMove,
    Ready,
    Remove,
    SetOptions,
    Tick,
    Wave,
)
from boteco.tables.table import Receipt, Table

RECEIPTS_A_USER = 16


def create(command: Create, uid: str, code: str, now: datetime) -> tuple[Table, Json]:
    answer = {"table": code}
    receipt = Receipt(uid=uid, id=command.id, answer=answer)
    return _stamp(lobby.create(command, uid, code, now), receipt, now), answer


def change(
    table: Table, uid: str, command: Change, now: datetime, chance: Random
) -> tuple[Table, Json]:
    """Returns the very same table when there is nothing to store."""
    for receipt in table.receipts:
        if (receipt.uid, receipt.id) == (uid, command.id):
            return table, receipt.answer
    after, answer = _apply(table, uid, command, now, chance)
    if isinstance(command, Tick) and after is table:
        return table, answer
    if after.status == "lobby" and lobby.can_start(after):
        after = play.start(after, now, chance)
    return _stamp(after, Receipt(uid=uid, id=command.id, answer=answer), now), answer


def _apply(
    table: Table, uid: str, command: Change, now: datetime, chance: Random
) -> tuple[Table, Json]:
    match command:
        case Join():
            table = _seated(table, lobby.join(table, uid, command.name, command.color), now, chance)
            return table, {"seat": table.seat_of(uid)}
        case AddBot():
            return lobby.add_bot(table, uid, command.level), {"seat": len(table.seats)}
        case AddGuest():
            seated = _seated(table, lobby.add_guest(table, uid, command.name), now, chance)
            return seated, {"seat": len(table.seats)}
        case Ready():
            return lobby.set_ready(table, uid, ready=command.ready), {}
        case SetOptions():
            return lobby.set_options(table, uid, command.options), {}
        case Remove():
            table, party = lobby.remove(table, uid, command.seat), table.rules.party
            return play.reseat(
                table, command.seat, party.leave, now, chance
            ) if party else table, {}
        case MakeMove():
            return play.move(table, uid, command.move, command.step, now, chance), {}
        case Wave():
            return play.wave(table, uid, now, chance), {}
        case Tick():
            return play.tick(table, uid, now, chance), {}


def _seated(before: Table, after: Table, now: datetime, chance: Random) -> Table:
    if after is before or not (party := after.rules.party):
        return after
    return play.reseat(after, 0, party.sit(after.seats[-1].name), now, chance)


def _stamp(table: Table, receipt: Receipt, now: datetime) -> Table:
    receipts = (*table.receipts, receipt)
    kept = (
        each
        for member in table.members
        for each in [own for own in receipts if own.uid == member][-RECEIPTS_A_USER:]
    )
    return replace(table, version=table.version + 1, updated_at=now, receipts=tuple(kept))
