"""The chores that no command prompts. One table's trouble never stops them for the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from boteco.formats import FORMAT
from boteco.logs import log_crash
from boteco.refusals import Refusal
from boteco.stores import layout
from boteco.stores.lasting import clearing_writes
from boteco.stores.protocol import Conflict, Store, Write
from boteco.tables import play
from boteco.tables.documents import LISTED_FOR, Listing, listing_path

ABANDONED_AFTER = timedelta(days=14)
_TABLES_A_SWEEP = 5000
_UPGRADES_A_TIDY = 200
_PAGE = 500


def sweep(store: Store, now: datetime) -> int:
    """Daily: deletes abandoned tables, and returns how many. Finished games are kept."""
    tidy(store, now)
    deleted, cutoff = 0, now - ABANDONED_AFTER
    for status in ("lobby", "playing"):
        with _surviving():
            for code in islice(_idle(store, "tables", status, cutoff), _TABLES_A_SWEEP):
                with _surviving():
                    deleted += delete_if_abandoned(store, code, cutoff)
    return deleted


def tidy(store: Store, now: datetime) -> None:
    """Every few minutes: unlists idle lobbies, and upgrades an earlier release's tables."""
    with _surviving():
        for code in _idle(store, "listings", None, now - LISTED_FOR):
            with _surviving():
                _unlist_if_idle(store, code, now - LISTED_FOR)
    upgrade_some(store)


def upgrade_some(store: Store) -> bool:
    """Returns whether there are more."""
    has_more = False
    for status in ("playing", "lobby", "finished"):
        with _surviving():
            has_more |= _upgrade_a_page(store, status)
    return has_more


def _idle(store: Store, collection: str, status: str | None, cutoff: datetime) -> Iterator[str]:
    after = ""
    while page := store.scan(collection, status, after, _PAGE):
        yield from (each.code for each in page if each.updated_at < cutoff)
        if len(page) < _PAGE:
            break
        after = page[-1].code


def delete_if_abandoned(store: Store, code: str, cutoff: datetime) -> bool:
    loaded = layout.load_table(store, code)
    table = loaded.table
    if table.updated_at >= cutoff or table.status == "finished":
        return False
    if table.ended_at:  # A party that was played through once, and left in a later pass.
        closed = replace(play.closed(table, table.updated_at), version=table.version + 1)
        layout.commit_change(store, loaded, closed)
        return False
    store.commit([*layout.deletion_writes(table, loaded.stored), *clearing_writes(store, table)])
    return True


def _unlist_if_idle(store: Store, code: str, cutoff: datetime) -> None:
    """The lobby's next command lists it again."""
    listing = store.load(listing_path(code))
    if listing and Listing.model_validate(listing.data).updated_at < cutoff:
        store.commit([Write(listing_path(code), None, over=listing)])


def _upgrade_a_page(store: Store, status: str) -> bool:
    cursor = store.load(path := f"chores/upgrade-{status}-to-{FORMAT}")
    if cursor and cursor.data["after"] is None:
        return False
    page = store.scan("tables", status, cursor.data["after"] if cursor else "", _UPGRADES_A_TIDY)
    for each in page:
        with _surviving():
            if not (loaded := layout.load_table(store, each.code)).is_current:
                layout.commit_change(store, loaded, loaded.table)
    after = page[-1].code if len(page) == _UPGRADES_A_TIDY else None
    store.commit([Write(path, {"format": FORMAT, "after": after})])
    return after is not None


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except (Conflict, Refusal):
        pass  # Touched meanwhile, too new to read, or a failure that the store has logged.
    except Exception as error:
        log_crash("sweep failed", error)
