"""The scheduled jobs. A failure with one document never stops them for the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import islice

from boteco.clubs import restore
from boteco.clubs.repository import delete_club, empty_clubs, load_club
from boteco.core.errors import Refusal
from boteco.core.logging import log_crash
from boteco.core.retention import ABANDONED_AFTER
from boteco.migrations import upgrade_batch
from boteco.moderation.handlers import delete_expired_reports
from boteco.push.handlers import PushContext, start_reminders
from boteco.push.reminders import WATCHED_FOR
from boteco.site import quotas
from boteco.site.usage import add_up_past_days
from boteco.storage.documents import UNFINISHED_RESTORE, scan_all
from boteco.storage.store import Conflict, Store, Write
from boteco.tables import play
from boteco.tables.context import CommandContext
from boteco.tables.repository import unplayed_tables
from boteco.tables.views import LISTED_FOR, OPEN_STATUSES, Listing, listing_path
from boteco.users.deletion import finish_deletion

_TABLES_PER_SWEEP = 5000
_CLUBS_PER_SWEEP = 500
_QUOTAS_PER_SWEEP = 5000
_BATCHES_PER_JOB = 25


def sweep(context: CommandContext) -> int:
    """Runs daily. It deletes what has been kept long enough, and returns how many tables."""
    if _is_being_restored(context.store):
        return 0
    tidy(context)
    store, deleted, cutoff = context.store, 0, context.clock() - ABANDONED_AFTER
    with _ignoring_failure():  # This comes before any table is deleted.
        add_up_past_days(store, context.clock())
    with _ignoring_failure():
        for each in islice(scan_all(store, quotas.QUOTAS), _QUOTAS_PER_SWEEP):
            with _ignoring_failure():
                quotas.delete_if_past(store, each.code, context.clock())
    idle = (_idle_codes(store, "tables", status, cutoff) for status in OPEN_STATUSES)
    for codes in (*idle, unplayed_tables(store, cutoff)):
        with _ignoring_failure():
            for code in islice(codes, _TABLES_PER_SWEEP):
                with _ignoring_failure():
                    deleted += delete_if_abandoned(context, code)
    with _ignoring_failure():
        for code in empty_clubs(store, _CLUBS_PER_SWEEP):
            with _ignoring_failure():
                loaded = load_club(store, code)
                if loaded.value.updated_at < cutoff and not loaded.value.members:
                    delete_club(store, loaded)
    with _ignoring_failure():
        delete_expired_reports(context)
    return deleted


def tidy(context: CommandContext) -> None:
    """Runs every few minutes. It unlists idle lobbies, upgrades documents, and finishes jobs."""
    if _is_being_restored(context.store):
        return
    store, cutoff = context.store, context.clock() - LISTED_FOR
    with _ignoring_failure():
        for code in _idle_codes(store, "listings", None, cutoff):
            with _ignoring_failure():
                _unlist_if_idle(store, code, cutoff)
    with _ignoring_failure():
        for listing in () if context.settings.public_tables else scan_all(store, "listings"):
            with _ignoring_failure():
                _make_private(context, listing.code)
    with _ignoring_failure():
        upgrade_batch(context)
    finish_jobs(context)


def finish_jobs(context: CommandContext) -> None:
    """Goes on with the work that commands have started and could not finish."""
    store = context.store
    with _ignoring_failure():
        for job in scan_all(store, "restores"):
            with _ignoring_failure():
                restore.pass_on_games(context, job.code, _BATCHES_PER_JOB)
        for job in scan_all(store, "deletions"):
            with _ignoring_failure():
                finish_deletion(context, job.code, _BATCHES_PER_JOB)


def restart_reminders(context: PushContext) -> None:
    """Runs when a server starts that keeps its reminders in memory."""
    cutoff = context.clock() - WATCHED_FOR
    with _ignoring_failure():
        for each in scan_all(context.store, "tables", "playing"):
            if each.updated_at and each.updated_at > cutoff:
                with _ignoring_failure():
                    start_reminders(context, context.tables.load(each.code).table)


def delete_if_abandoned(context: CommandContext, code: str) -> bool:
    loaded = context.tables.load(code)
    table = loaded.table
    is_kept = table.status == "finished" and not table.is_unplayed
    if is_kept or table.updated_at >= context.clock() - ABANDONED_AFTER:
        return False
    # A party that was played through once is finished, and not deleted.
    if table.ended_at and not table.is_unplayed:
        finished = replace(play.finish(table, table.updated_at), version=table.version + 1)
        context.tables.commit(loaded, finished)
        return False
    context.tables.delete(loaded)
    return True


def _is_being_restored(store: Store) -> bool:
    """A job would take what has yet to be written for gone, and delete what refers to it."""
    with _ignoring_failure():
        return store.load(UNFINISHED_RESTORE) is not None
    return True


def _idle_codes(
    store: Store, collection: str, status: str | None, cutoff: datetime
) -> Iterator[str]:
    found = scan_all(store, collection, status)
    return (each.code for each in found if each.updated_at and each.updated_at < cutoff)


def _unlist_if_idle(store: Store, code: str, cutoff: datetime) -> None:
    """The lobby's next command lists it again."""
    listing = store.load(listing_path(code))
    if listing and Listing.model_validate(listing.data).updated_at < cutoff:
        store.commit([Write(listing_path(code), None, over=listing)])


def _make_private(context: CommandContext, code: str) -> None:
    loaded = context.tables.load(code)
    private = replace(loaded.table, listed=False, version=loaded.table.version + 1)
    context.tables.commit(loaded, private)


@contextmanager
def _ignoring_failure() -> Iterator[None]:
    try:
        yield
    except (Conflict, Refusal):
        pass  # It changed meanwhile, is too new to read, or the store has logged the failure.
    except Exception as error:
        log_crash("sweep failed", error)
