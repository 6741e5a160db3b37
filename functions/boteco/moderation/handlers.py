"""The handlers of `report` and `site`, and what becomes of reports as time and accounts go."""

from datetime import timedelta
from itertools import islice

from boteco.core.codes import parse_code
from boteco.core.models import Json
from boteco.core.retention import REPORT_KEPT_FOR
from boteco.core.site import Site
from boteco.moderation import repository, review
from boteco.moderation.commands import ReadSite, SendReport
from boteco.moderation.model import Report
from boteco.moderation.reports import can_be_hidden, merged, new_report
from boteco.storage.store import Expect, Store
from boteco.tables.context import CommandContext
from boteco.tables.model import Table
from boteco.tables.repository import has_played_before

REPORTS_TO_HIDE = 3
NEWCOMER_FOR = timedelta(days=1)
"""An account is a newcomer's until this long after its first finished game."""
_ERASED_PER_BATCH = 50
_EXPIRED_PER_SWEEP = 5000
_MAX_EXPORTED = 500


def get_site(context: CommandContext, _uid: str, _command: ReadSite) -> Json:
    return Site.of(context.settings).to_json()


def report(context: CommandContext, uid: str, command: SendReport) -> Json:
    """The answer is always empty, so that it does not tell what a report achieved."""
    store, table = context.store, context.tables.load(parse_code(command.table)).table
    context.require_account(uid)
    new = new_report(table, command, context.request(uid))
    new = new.replace(hides_listing=new.is_of_table and _counts_against(context, table, uid))
    earlier, over = repository.find_report(store, new.id) or (None, Expect.NOTHING)
    if (after := merged(earlier, new) if earlier else new) is not earlier:
        store.commit(
            [repository.report_write(after.id, after, over), *context.charge(uid, reports=1)]
        )
    # They are counted after the commit, so that of two which come at once, one sees both.
    if (
        new.hides_listing
        and repository.count_hiding_reports(store, table.code, REPORTS_TO_HIDE) == REPORTS_TO_HIDE
    ):
        review.hide(context, table.code)
    return {}


def export_reports(store: Store, uid: str) -> list[Json]:
    """Gives a user their own words. Of another's report, it says neither by whom nor of whom."""
    found = islice(repository.reports_naming(store, uid), _MAX_EXPORTED)
    return list(filter(None, (_export(each.value, uid) for each in found)))


def erase_from_reports(store: Store, uid: str) -> bool:
    """Does a bounded part of it, and returns whether it is complete."""
    batch = list(islice(repository.reports_naming(store, uid), _ERASED_PER_BATCH))
    for each, over in batch:
        store.commit([repository.report_write(each.id, each.without_user(uid), over)])
    return len(batch) < _ERASED_PER_BATCH


def delete_expired_reports(context: CommandContext) -> None:
    expired = repository.all_reports(context.store, context.clock() - REPORT_KEPT_FOR)
    for each, over in islice(expired, _EXPIRED_PER_SWEEP):
        context.store.commit([repository.report_write(each.id, None, over)])


def _counts_against(context: CommandContext, table: Table, reporter: str) -> bool:
    """Anyone can make new guests, so their reports hide only another newcomer's listing."""
    if reporter in table.bans or not can_be_hidden(table):
        return False
    store, cutoff = context.store, context.clock() - NEWCOMER_FOR
    return has_played_before(store, reporter, cutoff) or not has_played_before(
        store, table.owner, cutoff
    )


def _export(report: Report, uid: str) -> Json | None:
    own: Json = {"messages": [each.to_json() for each in report.messages if each.uid == uid]}
    if uid in report.title_by:
        own["title"] = report.title
    if uid == report.reporter:
        own |= report.model_dump(mode="json", include={"reasons", "name", "updated_at"})
    return {"table": report.table} | own if any(own.values()) else None
