"""The handlers of commands about a table. Each loads, calls a pure function, and commits."""

from dataclasses import replace

from boteco.core.codes import new_code, no_such_club, parse_club_code, parse_code
from boteco.core.commands import Request, creation_receipt
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.storage.documents import find_creation, receipt_write
from boteco.storage.store import Write
from boteco.tables import (
    commands,
    limits,
    listing,
    lobby,
    log,
    membership,
    permissions,
    play,
)
from boteco.tables.change import TableChange
from boteco.tables.club import TableClub, sync_with_club
from boteco.tables.context import CommandContext
from boteco.tables.model import TABLE_IS_OPEN_FOR, Table
from boteco.tables.repository import LoadedTable, creation_writes, require_room_for_table


def answer_own_seat(table: Table, uid: str) -> Json:
    return {"seat": table.seat_of(uid)}


def answer_last_seat(table: Table, _uid: str) -> Json:
    return {"seat": len(table.seats) - 1}


def answer_status(table: Table, _uid: str) -> Json:
    return {"status": table.status}


join = TableChange(membership.join, answer_own_seat)
_configure = TableChange(lobby.configure)
leave_one = TableChange(membership.leave)
tick = TableChange(play.tick, reads_club=False)
set_options = TableChange(
    lobby.set_options, tables_used=lambda command: limits.extra_tables_for(command.options)
)


def create(context: CommandContext, uid: str, command: commands.Create) -> Json:
    if earlier := find_creation(context.store, uid, command.id):
        return earlier
    if earlier := context.unchanged.get((uid, command.id)):
        return earlier
    if command.listed:
        listing.require_public_tables(context.settings)
    context.require_account(uid)
    code, request, receipt = (
        new_code(context.rng),
        context.request(uid),
        creation_receipt(uid, command.id),
    )
    snapshot, along = None, list[Write]()
    if command.club is not None:
        if (club := context.tables.find_club(parse_club_code(command.club))) is None:
            raise no_such_club()
        snapshot, along = club.snapshot_for(uid), club.opening_writes(code, uid, request.now)
        waiting = context.tables.find(club.latest_table)
        if waiting and _has_a_place_for(waiting.table, request):
            return _join_instead(context, uid, command, waiting)
    table, answer = lobby.create_table(command, request, code, snapshot), {"table": code}
    table = replace(table, creation_receipts=(receipt,)).with_receipt(uid, command.id, answer)
    along += _charge_for_table(context, uid, table)
    context.store.commit([*creation_writes(table.bump_version(request.now)), *along])
    return answer


def configure(context: CommandContext, uid: str, command: commands.Configure) -> Json:
    if command.listed:
        listing.require_public_tables(context.settings)
    return _configure(context, uid, command)


def leave(context: CommandContext, uid: str, command: commands.Leave) -> Json:
    """Leaves a table, and its rematch too if the sender was carried into that and never came."""
    loaded = context.tables.load(parse_code(command.table))
    table = loaded.table
    if uid in table.members:
        table, _ = leave_one.commit(context, loaded, uid, command)
    else:
        context.require_account(uid)
        context.unchanged.put((uid, command.id, table.code), {})
    is_gone = uid not in table.members or any(seat.away for seat in table.seats if seat.uid == uid)
    next_table = context.tables.find(table.rematch)
    if (
        is_gone
        and next_table
        and next_table.table.status == "lobby"
        and next_table.table.has_yet_to_come(uid)
    ):
        leave_one.commit(context, next_table, uid, command)
    return {}


def rematch(context: CommandContext, uid: str, command: commands.Rematch) -> Json:
    """Opens the next table for whoever asks first, and tells everyone else the same code."""
    loaded, request = context.tables.load(parse_code(command.table)), context.request(uid)
    loaded.table.require_member(uid)
    club, now = context.tables.club_of(loaded.table), request.now
    table = sync_with_club(loaded.table, club, now)
    next_table = context.tables.find(table.rematch)
    if club and table.admin and not club.may_rematch(table, uid, now, is_open=bool(next_table)):
        return _rematch_alone(context, uid, command, table)
    answer = {"table": next_table.table.code if next_table else new_code(context.rng)}
    if next_table:
        if next_table.table.has_yet_to_come(uid):
            context.tables.commit(
                next_table, next_table.table.with_receipt(uid, command.id, answer)
            )
        return answer
    code, along = answer["table"], list[Write]()
    opened = lobby.rematch_table(table, request, code).with_receipt(uid, command.id, answer)
    opened = listing.as_site_allows(opened, context.settings)
    if club and opened.club:
        opened, along = club.sync(opened, now), club.opening_writes(code, uid, now)
    along += _charge_for_table(context, uid, opened)
    after = replace(table, rematch=code).bump_version(now)
    context.tables.commit(loaded, after, *creation_writes(opened), *along)
    return answer


def peek(context: CommandContext, uid: str, command: commands.Peek) -> Json:
    table = context.tables.load_document(parse_code(command.table))
    most = get_game(table.game).players[-1]
    capacity = (table.seats_needed or table.fixed_seats) if table.fixed_seats else most
    is_open = table.status == "lobby" or table.seating.stays_open
    seen: Json = {
        "game": table.game,
        "title": table.title,
        "status": table.status,
        "names": [seat.name for seat in table.seats],
        "colors": [seat.color for seat in table.seats],
        "free_seats": max(0, capacity - len(table.seats)) if is_open else 0,
        "starts_when_full": table.fixed_seats is not None,
        "can_deal_in": table.can_deal_in,
        "is_member": uid in table.members,
        **({"real_pack": True} if table.real_pack else {}),
    }
    return seen | {"host": table.host_name} if command.with_host else seen


def get_time(context: CommandContext, _uid: str, _command: commands.ReadClock) -> Json:
    return {"now": context.clock().isoformat()}


def get_hint(context: CommandContext, uid: str, command: commands.Read) -> Json:
    return play.hint(_load_for_member(context, uid, command), context.request(uid))


def get_events(context: CommandContext, uid: str, command: commands.Read) -> Json:
    table = _load_for_member(context, uid, command)
    return log.list_events(table, context.tables.load_log(table), command.types)


def get_record(context: CommandContext, uid: str, command: commands.Read) -> Json:
    table = _load_for_member(context, uid, command)
    permissions.require_allowed(table, uid, "record")
    return log.record_for(table, uid, context.tables.load_log(table)).to_json()


def commit_synced(
    context: CommandContext,
    loaded: LoadedTable,
    club: TableClub | None,
    changed: Table | None = None,
) -> LoadedTable:
    """Stores a table as its club now has it. A finished one keeps its place in lists."""
    table, request = loaded.table, context.request("")
    if (after := sync_with_club(changed or table, club, request.now)) == table:
        return loaded
    if table.status == "finished":
        return context.tables.commit(loaded, replace(after, version=table.version + 1))
    return context.tables.commit(loaded, lobby.finish_change(table, after, request))


def _charge_for_table(context: CommandContext, uid: str, table: Table) -> list[Write]:
    writes = context.charge(uid, tables=1 + limits.extra_tables_for(table.options.to_json()))
    if context.quotas:  # One of the writes is the user's own, so two tables at once conflict.
        require_room_for_table(context.store, uid)
    return writes


def _load_for_member(context: CommandContext, uid: str, command: commands.Read) -> Table:
    table = context.tables.load(parse_code(command.table)).table
    table.require_member(uid)
    return table


def _has_a_place_for(table: Table, request: Request) -> bool:
    is_waiting = table.status == "lobby" and request.now < table.updated_at + TABLE_IS_OPEN_FOR
    has_room = bool(table.players) and len(table.seats) < table.capacity
    return (
        is_waiting and (has_room or request.uid in table.players) and request.uid not in table.bans
    )


def _join_instead(
    context: CommandContext, uid: str, command: commands.Create, waiting: LoadedTable
) -> Json:
    """Seats the sender in the club's lobby, so that two who open a table at once meet at it."""
    table, receipt = waiting.table, creation_receipt(uid, command.id)
    answer = {"table": table.code}
    noted = replace(table, creation_receipts=(*table.creation_receipts, receipt))
    loaded = LoadedTable(noted, waiting.stored)
    joining = command.as_join(table.code)
    if join.commit(context, loaded, uid, joining, receipt_write(receipt, answer))[0] is noted:
        context.unchanged.put((uid, command.id), answer)
    return answer


def _rematch_alone(
    context: CommandContext, uid: str, command: commands.Rematch, table: Table
) -> Json:
    """Gives someone who may not open a club's table one of their own, with nobody else at it."""
    permissions.require_allowed(replace(table, rematch=None), uid, "rematch")
    seat = table.seats[table.seat_of(uid)]
    own = commands.Create(id=command.id, game=table.game, name=seat.name, color=seat.color)
    return create(context, uid, own.replace(avatar=seat.avatar))
