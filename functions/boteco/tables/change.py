"""How a command changes one table: once, within the limits, and only if there is a change."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from boteco.core.codes import parse_code
from boteco.core.commands import Request
from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.storage.store import Conflict, Write
from boteco.tables import (
    commands,
    limits,
    lobby,
    presence,
)
from boteco.tables.club import sync_with_club
from boteco.tables.context import CommandContext
from boteco.tables.model import Table
from boteco.tables.repository import LoadedTable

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
            and uid in (*cached.table.members, *cached.table.screens)
            and not self._needs_club(cached.table, uid, command)
            and not self.tables_used(command)
        ):
            # The cached table saves a read, but may be stale. The commit checks it, so it may be
            # changed; but only the stored table may refuse a command, or find nothing to do.
            after = table = cached.table
            with suppress(Refusal):
                if earlier_answer(context, table, uid, command) is None:
                    after, answer = self._apply(context, table, table, uid, command)
            if after is not table:
                with suppress(Conflict):
                    context.tables.commit(cached, after)
                    return answer
        loaded = context.tables.load(code)
        # Deleting an account takes it out of every table.
        if uid not in (*loaded.table.members, *loaded.table.screens):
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
        if (earlier := earlier_answer(context, table, uid, command)) is not None:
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
        if not isinstance(command, commands.Leave):
            table.require_online()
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


def earlier_answer(
    context: CommandContext, table: Table, uid: str, command: commands.AtTable
) -> Json | None:
    stored = table.earlier_answer(uid, command.id)
    return context.unchanged.get((uid, command.id, table.code)) if stored is None else stored


def _is_unchanged(before: Table, after: Table, uid: str, op: str) -> bool:
    """Whatever it asks, a command shows that its sender is here, which may be news."""
    is_back = before.status == "lobby" and any(it.uid == uid and it.away for it in before.seats)
    ends_claims = after.club is not None and after.club.admin_is_challenged and uid == after.admin
    if op not in limits.PLAY_OPS and (is_back or ends_claims or before.has_yet_to_come(uid)):
        return False
    # An open claim window moves `waiting_since` at each look.
    return after is before or replace(after, waiting_since=before.waiting_since) == before
