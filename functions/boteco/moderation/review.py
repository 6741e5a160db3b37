"""Taking a listing down, bringing it back, and marking reports as reviewed."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from boteco.core.commands import digest
from boteco.moderation.model import Report
from boteco.moderation.reports import can_be_hidden
from boteco.moderation.repository import open_reports, report_write
from boteco.storage.documents import Versioned
from boteco.storage.store import Store
from boteco.tables.context import CommandContext
from boteco.tables.model import Table


def hide(context: CommandContext, code: str) -> None:
    def hidden(table: Table) -> Table:
        return replace(table, listing_block="reported") if can_be_hidden(table) else table

    _change_with_rematches(context, code, hidden)


def unlist(context: CommandContext, code: str) -> list[Table]:
    """Returns the table and its rematches. Their players go on as before."""
    return _decide(context, code, lambda table: replace(table, listing_block="unlisted"))


def relist(context: CommandContext, code: str) -> list[Table]:
    """Returns the table and its rematches, which no report hides again under the same title."""
    approved = digest(context.tables.load(code).table.shown_title)
    return _decide(
        context, code, lambda table: replace(table, listing_block=None, approved_title=approved)
    )


def mark_reviewed(store: Store, reports: Iterable[Versioned[Report]]) -> None:
    for report, over in reports:
        store.commit([report_write(report.id, report.replace(is_reviewed=True), over)])


def _decide(context: CommandContext, code: str, change: Callable[[Table], Table]) -> list[Table]:
    """A decision answers the reports of the table, but not those of the people at it."""
    tables = _change_with_rematches(context, code, change)
    for table in tables:
        reports = open_reports(context.store, table.code)
        mark_reviewed(context.store, (each for each in reports if each.value.is_of_table))
    return tables


def _change_with_rematches(
    context: CommandContext, code: str, change: Callable[[Table], Table]
) -> list[Table]:
    """Each is changed before its rematch is looked up, and a later rematch copies the change."""
    tables, changed = context.tables, list[Table]()
    loaded = tables.load(code)
    while True:
        table = change(loaded.table)
        if table != loaded.table:  # It keeps its `updated_at`, and so its place in lists.
            table = tables.commit(loaded, replace(table, version=table.version + 1)).table
        changed.append(table)
        if (following := tables.find(table.rematch)) is None:
            return changed
        loaded = following
