"""The handlers of commands about a table. Each loads, calls a pure function, and commits."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Generic, TypeVar

from boteco.core.codes import new_code, no_such_club, parse_club_code, parse_code
from boteco.core.commands import Request, creation_receipt
from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.storage.documents import find_creation, receipt_write
from boteco.storage.store import Conflict, Write
from boteco.tables import (
    commands,
    limits,
    listing,
    lobby,
    log,
    membership,
    permissions,
    play,
    presence,
)
from boteco.tables.club import TableClub
from boteco.tables.context import CommandContext
from boteco.tables.model import TABLE_IS_OPEN_FOR, Table
from boteco.tables.repository import LoadedTable, creation_writes, require_room_for_table

_Command = TypeVar("_Command", bound=commands.AtTable)


@dataclass(frozen=True)
class TableChange(Generic[_Command]):
    """The handler of a command that changes one table through a pure function."""

    change: Callable[[Table, _Command, Request], Table]
    answer: Callable[[Table, str], Json] = lambda _table, _uid: {}
    reads_club: bool = True
    """False for frequent commands that nothing about a club decides."""
    tables_used: Callable[[_Command], int] = lambda _command: 0
    """How many tables it counts as against the day's quotas."""

    def __call__(self, context: CommandContext, uid: str, command: _Command) -> Json:
        code = parse_code(command.table)
        cached = context.tables.cached(code)
        if (
            cached
            and uid in cached.table.members
            and not self._needs_club(cached.table, uid, command)
            and not self.tables_used(command)
        ):
            # The cached table saves a read, but may be stale. The commit checks it, so it may be
            # changed; but only the stored table may refuse a command, or find nothing to do.
            after = table = cached.table
            with suppress(Refusal):
                if _earlier_answer(context, table, uid, command) is None:
                    after, answer = self._apply(context, table, table, uid, command)
            if after is not table:
                with suppress(Conflict):
                    context.tables.commit(cached, after)
                    return answer
        loaded = context.tables.load(code)
        if uid not in loaded.table.members:  # Deleting an account takes it out of every table.
            context.require_account(uid)
        return self.commit(context, loaded, uid, command)[1]

    def commit(
        self,
        context: CommandContext,
        loaded: LoadedTable,
        uid: str,
        command: _Command,
        *along: Write,
    ) -> tuple[Table, Json]:
        """Applies the command to a table that has just been loaded, and stores any change."""
        table, club, now = loaded.table, None, context.clock()
        if (earlier := _earlier_answer(context, table, uid, command)) is not None:
            return table, earlier
        if self._needs_club(table, uid, command):
            is_new = (
                isinstance(command, commands.Join | commands.Spectate) and uid not in table.players
            )
            club = context.tables.club_of(table)
            table = sync_with_club(table, club, now, uid if is_new else None)
        after, answer = self._apply(context, loaded.table, table, uid, command)
        if after is loaded.table:
            if command.op not in limits.PLAY_OPS:
                context.unchanged.put((uid, command.id, table.code), answer)
            return after, answer
        charges = context.charge(uid, tables=self.tables_used(command))
        context.tables.commit(loaded, after, *along, *charges)
        if club:
            club.note_seen(uid, now)
        return after, answer

    def _apply(
        self, context: CommandContext, stored: Table, table: Table, uid: str, command: _Command
    ) -> tuple[Table, Json]:
        """`table` is `stored` as its club now has it. Returns `stored` if nothing changes."""
        table.require_not_banned(uid)
        request = context.request(uid)
        after = self.change(table, command, request)
        if _is_unchanged(stored, after, uid, command.op):
            return stored, self.answer(stored, uid)
        after = lobby.finish_change(table, presence.note_activity(after, uid, request.now), request)
        if context.quotas:
            after = limits.charge(table, after, command.op, request)
        answer = self.answer(after, uid)
        return after.with_receipt(uid, command.id, answer), answer

    def _needs_club(self, table: Table, uid: str, command: _Command) -> bool:
        if table.club is None:
            return False
        # Any command but `tick` shows that the admin is here, and so ends claims to be them.
        is_in_person = not isinstance(command, commands.Tick)
        return self.reads_club or (
            table.club.admin_is_challenged and uid == table.admin and is_in_person
        )


def _earlier_answer(
    context: CommandContext, table: Table, uid: str, command: commands.AtTable
) -> Json | None:
    stored = table.earlier_answer(uid, command.id)
    return context.unchanged.get((uid, command.id, table.code)) if stored is None else stored


def _is_unchanged(before: Table, after: Table, uid: str, op: str) -> bool:
    """Whatever it asks, a command shows that its sender is here, which may be news."""
    is_back = before.status == "lobby" and any(it.uid == uid and it.away for it in before.seats)
    ends_claims = after.club is not None and after.club.admin_is_challenged and uid == after.admin
    if op not in limits.PLAY_OPS and (is_back or ends_claims or _has_yet_to_come(before, uid)):
        return False
    # An open claim window moves `waiting_since` at each look.
    return after is before or replace(after, waiting_since=before.waiting_since) == before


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
        and _has_yet_to_come(next_table.table, uid)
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
        if _has_yet_to_come(next_table.table, uid):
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


def sync_with_club(
    table: Table, club: TableClub | None, now: datetime, newcomer: str | None = None
) -> Table:
    """Returns the table under its club as it is today, or as no club's if that has gone."""
    if table.club is None:
        return table
    if club is None:
        title_by = table.title_by if table.title else table.club.title_by
        return replace(table, club=None, title=table.shown_title, title_by=title_by)
    return club.sync(table, now, newcomer)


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


def _has_yet_to_come(next_table: Table, uid: str) -> bool:
    """Whether someone was carried into a rematch, and has sent it no command."""
    return uid in next_table.members and uid not in next_table.receipts


def _rematch_alone(
    context: CommandContext, uid: str, command: commands.Rematch, table: Table
) -> Json:
    """Gives someone who may not open a club's table one of their own, with nobody else at it."""
    permissions.require_allowed(replace(table, rematch=None), uid, "rematch")
    seat = table.seats[table.seat_of(uid)]
    own = commands.Create(id=command.id, game=table.game, name=seat.name, color=seat.color)
    return create(context, uid, own.replace(avatar=seat.avatar))
