"""The handlers of commands about a shared screen.

They do not use `TableChange`, for which a command shows that its sender is at the table. A screen
shows no such thing, so these leave `updated_at` alone, and keep no table alive or listed.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from boteco.core.codes import parse_code
from boteco.core.errors import Forbidden
from boteco.core.models import Json
from boteco.tables import commands, limits, screens
from boteco.tables.change import earlier_answer
from boteco.tables.context import CommandContext
from boteco.tables.model import Table
from boteco.tables.repository import LoadedTable

_REMATCHES_FOLLOWED = 30


def attach(context: CommandContext, uid: str, command: commands.AttachScreen) -> Json:
    """Attaches it to the table's latest rematch, so that a screen's address lasts all evening."""
    for loaded in _table_and_rematches(context, command):
        if (earlier := earlier_answer(context, loaded.table, uid, command)) is not None:
            return earlier
        loaded.table.require_not_banned(uid)
    table = loaded.table
    table.require_online()
    if uid not in table.screens:
        context.require_account(uid)
        if table.admin and (club := context.tables.club_of(table)):
            club.require_not_removed(uid)
    after = screens.attach(table, command, context.request(uid))
    return _commit(context, loaded, after, uid, command, {"table": table.code})


def detach(context: CommandContext, uid: str, command: commands.DetachScreen) -> Json:
    """Detaches it from the table's rematches too, where it may be already."""

    def detach_from(loaded: LoadedTable) -> None:
        if earlier_answer(context, loaded.table, uid, command) is None:
            after = screens.detach(loaded.table, command, context.request(uid))
            _commit(context, loaded, after, uid, command, {})

    tables = _table_and_rematches(context, command)
    detach_from(next(tables))
    for rematch in tables:
        with suppress(Forbidden):  # It may have another host.
            detach_from(rematch)
    return {}


def _table_and_rematches(
    context: CommandContext, command: commands.AtTable
) -> Iterator[LoadedTable]:
    yield (loaded := context.tables.load(parse_code(command.table)))
    for _ in range(_REMATCHES_FOLLOWED):
        if (rematch := context.tables.find(loaded.table.rematch)) is None:
            return
        yield (loaded := rematch)


def _commit(
    context: CommandContext,
    loaded: LoadedTable,
    after: Table,
    uid: str,
    command: commands.AtTable,
    answer: Json,
) -> Json:
    table = loaded.table
    if after == table:
        return context.unchanged.put((uid, command.id, table.code), answer)
    if context.quotas:
        after = limits.charge(table, after, command.op, context.request(uid))
    after = replace(after, version=table.version + 1)
    context.tables.commit(loaded, after.with_receipt(uid, command.id, answer))
    return answer
