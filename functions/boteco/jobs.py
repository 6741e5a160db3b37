"""The chores that no command prompts. One table's trouble never stops them for the rest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from random import SystemRandom

from boteco.clubs import restore
from boteco.clubs.repository import delete_club, load_club
from boteco.core.errors import Refusal
from boteco.core.logging import log_crash
from boteco.migrations import upgrade_some
from boteco.storage import indexes
from boteco.storage.jobs import job_keys
from boteco.storage.store import Conflict, Store, Write
from boteco.tables import play, repository
from boteco.tables.cache import TableCache
from boteco.tables.context import CommandContext
from boteco.tables.views import LISTED_FOR, Listing, listing_path
from boteco.users import deletion

ABANDONED_AFTER = timedelta(days=14)
_TABLES_A_SWEEP = 5000
_SHARES_A_JOB = 25
_PAGE = 500

DeleteUser = Callable[[str], None]
"""From wherever users sign in."""


def sweep(store: Store, now: datetime, delete_user: DeleteUser = lambda _uid: None) -> int:
    """Daily: deletes abandoned tables, and returns how many; and clubs that everyone has left."""
    tidy(store, now, delete_user)
    deleted, cutoff = 0, now - ABANDONED_AFTER
    for status in ("lobby", "playing"):
        with _surviving():
            for code in islice(_idle(store, "tables", status, cutoff), _TABLES_A_SWEEP):
                with _surviving():
                    deleted += delete_if_abandoned(store, code, cutoff)
    with _surviving():
        for code in indexes.empty_clubs(store, _PAGE):
            with _surviving():
                held = load_club(store, code)
                if held.value.updated_at < cutoff and not held.value.members:
                    delete_club(store, held)
    return deleted


def tidy(store: Store, now: datetime, delete_user: DeleteUser = lambda _uid: None) -> None:
    """Every few minutes: unlists idle lobbies, upgrades old documents, and finishes jobs."""
    with _surviving():
        for code in _idle(store, "listings", None, now - LISTED_FOR):
            with _surviving():
                _unlist_if_idle(store, code, now - LISTED_FOR)
    with _surviving():
        upgrade_some(store)
    context = CommandContext(
        store, SystemRandom(), lambda: now, TableCache(), lambda: None, delete_user
    )
    with _surviving():
        for key in job_keys(store, "restores"):
            with _surviving():
                restore.pass_on_games(context, key, _SHARES_A_JOB)
        for uid in job_keys(store, "deletions"):
            with _surviving():
                deletion.finish(context, uid, _SHARES_A_JOB)


def _idle(store: Store, collection: str, status: str | None, cutoff: datetime) -> Iterator[str]:
    after = ""
    while page := store.scan(collection, status, after, _PAGE):
        yield from (each.code for each in page if each.updated_at and each.updated_at < cutoff)
        if len(page) < _PAGE:
            break
        after = page[-1].code


def delete_if_abandoned(store: Store, code: str, cutoff: datetime) -> bool:
    loaded = repository.load_table(store, code)
    table = loaded.table
    if table.updated_at >= cutoff or table.status == "finished":
        return False
    if table.ended_at:  # A party that was played through once, and left in a later pass.
        closed = replace(play.closed(table, table.updated_at), version=table.version + 1)
        repository.commit_change(store, loaded, closed)
        return False
    repository.delete_table(store, loaded)
    return True


def _unlist_if_idle(store: Store, code: str, cutoff: datetime) -> None:
    """The lobby's next command lists it again."""
    listing = store.load(listing_path(code))
    if listing and Listing.model_validate(listing.data).updated_at < cutoff:
        store.commit([Write(listing_path(code), None, over=listing)])


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except (Conflict, Refusal):
        pass  # Touched meanwhile, too new to read, or a failure that the store has logged.
    except Exception as error:
        log_crash("sweep failed", error)
