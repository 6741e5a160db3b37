"""Commands about a table."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from boteco.clubs import membership, table_sync
from boteco.clubs.entry import TABLE_IS_OPEN_FOR
from boteco.clubs.repository import club_writes, load_club
from boteco.clubs.tables import may_rematch, synced, tie_to
from boteco.core.codes import new_code, parse_club_code, parse_code
from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.storage.store import Write
from boteco.tables import permissions, repository, transitions
from boteco.tables.commands import (
    Change,
    Create,
    Join,
    Leave,
    Peek,
    Read,
    Rematch,
    TableCommand,
)
from boteco.tables.context import CommandContext
from boteco.tables.hints import hint_for
from boteco.tables.log import events_for, record_for
from boteco.tables.model import Table
from boteco.tables.receipts import with_creation_receipt
from boteco.tables.repository import LoadedTable


def answer(
    context: CommandContext, uid: str, command: TableCommand, *, trusts_memory: bool
) -> Json:
    match command:
        case Create():
            return _create(context, uid, command)
        case Rematch():
            return _rematch(context, uid, command)
        case Leave():
            return _leave(context, uid, command)
        case Peek():
            return _peek(context, command)
        case Read():
            return _read(context, uid, command)
    return _change(context, uid, command, trusts_memory=trusts_memory)


def _create(context: CommandContext, uid: str, command: Create) -> Json:
    if earlier := repository.load_creation(context.store, uid, command.id):
        return earlier
    context.require_account(uid)
    code, now = new_code(context.rng), context.clock()
    if command.club is None:
        return _open(context, uid, transitions.create(command, uid, code, now))
    held = load_club(context.store, parse_club_code(command.club))
    held.value.member(uid)
    club = membership.seen(held.value, [uid], now).with_table(code, now)
    if (lobby := context.find(held.value.table)) and _has_a_place_for(lobby.table, uid, now):
        return _sit_instead(context, uid, command, lobby)
    made = transitions.create(command, uid, code, now, tie_to(club, uid))
    return _open(context, uid, made, *club_writes(held, club))


def _open(context: CommandContext, uid: str, made: tuple[Table, Json], *along: Write) -> Json:
    table, answer = made
    hosting = repository.hosting_write(context.store, uid, table.code)
    context.store.commit([*repository.creation_writes(table), hosting, *along])
    return answer


def _has_a_place_for(table: Table, uid: str, now: datetime) -> bool:
    is_waiting = table.status == "lobby" and now < table.updated_at + TABLE_IS_OPEN_FOR
    has_room = uid in table.players or 0 < len(table.players) <= len(table.seats) < table.capacity
    return is_waiting and has_room and uid not in table.bans


def _sit_instead(context: CommandContext, uid: str, command: Create, lobby: LoadedTable) -> Json:
    """Two who open the club's table at once are to meet at it."""
    answer, who = (
        {"table": lobby.table.code},
        command.model_dump(include={"name", "color", "avatar"}),
    )
    join = Join(id=command.id, table=lobby.table.code, **who)
    noted = LoadedTable(with_creation_receipt(lobby.table, uid, command.id), lobby.stored)
    table_sync.apply(context, noted, uid, join, repository.receipt_write(uid, command.id, answer))
    return answer


def _change(context: CommandContext, uid: str, command: Change, *, trusts_memory: bool) -> Json:
    """Tries the table as this service last left it, which saves a read.

    That copy may be out of date. The commit checks it, so it may change a table; but it may
    not refuse a command, nor find that there is nothing to do.
    """
    code = parse_code(command.table)
    recent = context.recent.get(code) if trusts_memory else None
    is_member = recent and uid in recent.table.members
    if recent and is_member and not table_sync.needs_club(recent.table, uid, command):
        after = recent.table
        with suppress(Refusal):
            after, answer = transitions.change(after, uid, command, context.clock(), context.rng)
        if after is not recent.table:
            context.commit(recent, after)
            return answer
    return _apply(context, context.load(code), uid, command)[1]


def _apply(
    context: CommandContext, loaded: LoadedTable, uid: str, command: Change
) -> tuple[Table, Json]:
    if uid not in loaded.table.members:  # Deleting an account takes it out of every table.
        context.require_account(uid)
    return table_sync.apply(context, loaded, uid, command)


def _leave(context: CommandContext, uid: str, command: Leave) -> Json:
    """Leaves the rematch too, if they were only carried into it."""
    table, answer = _apply(context, context.load(parse_code(command.table)), uid, command)
    sequel = context.find(table.rematch)
    if sequel and transitions.has_left_before(sequel.table, table, uid):
        _apply(context, sequel, uid, command)
    return answer


def _rematch(context: CommandContext, uid: str, command: Rematch) -> Json:
    """Whoever asks first opens it, and everyone else is told the same code."""
    loaded = context.load(parse_code(command.table))
    loaded.table.require_member(uid)
    held, now = table_sync.club_of(context, loaded.table), context.clock()
    table = synced(loaded.table, held.value if held else None, now)
    sequel = context.find(table.rematch)
    if held and table.admin and not may_rematch(held.value, table, uid, now, is_open=bool(sequel)):
        return _rematch_alone(context, uid, command, table)
    if sequel:
        context.commit(sequel, transitions.follow(sequel.table, uid, command.id))
        return {"table": sequel.table.code}
    code, along = new_code(context.rng), list[Write]()
    after, opened = transitions.rematch(table, uid, command.id, code, now)
    if held and opened.club:
        opened = synced(opened, held.value, now)
        along = club_writes(held, membership.seen(held.value, [uid], now).with_table(code, now))
    context.commit(loaded, after, *repository.creation_writes(opened), *along)
    return {"table": code}


def _rematch_alone(context: CommandContext, uid: str, command: Rematch, table: Table) -> Json:
    """Someone who cannot open a club's table gets a table of their own, and takes nobody along."""
    permissions.require_allowed(replace(table, rematch=None), uid, "rematch")
    seat = table.seats[table.seat_of(uid)]
    create = Create(id=command.id, game=table.game, name=seat.name, color=seat.color)
    return _create(context, uid, create.replace(avatar=seat.avatar))


def _peek(context: CommandContext, command: Peek) -> Json:
    table = repository.load_document(context.store, parse_code(command.table))
    names = [seat.name for seat in table.seats]
    seen: Json = {"game": table.game, "title": table.title, "status": table.status}
    return seen | {"names": names} | ({"host": table.host_name} if command.with_host else {})


def _read(context: CommandContext, uid: str, command: Read) -> Json:
    loaded = context.load(parse_code(command.table))
    table, load_page = loaded.table, partial(repository.load_page, context.store, loaded.table.code)
    table.require_welcome(uid)
    if command.op == "hint":
        answer = hint_for(table, uid, context.rng)
    elif command.op == "events":
        answer = events_for(table, uid, command.types, load_page)
    else:
        answer = record_for(table, uid, load_page).to_json()
    return answer
