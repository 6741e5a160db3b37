"""Bringing all that an earlier release stored up to date, a share at a time."""

from dataclasses import replace

from boteco.clubs.repository import club_writes, find_club, receipt_path
from boteco.core.errors import NotFound, Refusal, Unavailable
from boteco.core.formats import FORMAT
from boteco.core.logging import log_crash
from boteco.storage.store import Conflict, Store, Write
from boteco.tables import repository

_CURSOR = f"chores/upgrade-to-{FORMAT}"
_STAGES = (
    ("clubs", None),
    ("tables", "playing"),
    ("tables", "lobby"),
    ("tables", "finished"),
    ("receipts", None),
)


def upgrade_some(store: Store, limit: int = 500) -> bool:
    """Goes through at most so many documents, and returns whether there are more."""
    cursor = store.load(_CURSOR)
    stage, after = (cursor.data["stage"], cursor.data["after"]) if cursor else (0, "")
    if stage == len(_STAGES):
        return False
    while limit and stage < len(_STAGES):
        collection, status = _STAGES[stage]
        page = store.scan(collection, status, after, limit)
        for each in page:
            _upgrade(store, collection, each.code)
        limit -= len(page)
        stage, after = (stage + 1, "") if limit else (stage, page[-1].code)
    store.commit([Write(_CURSOR, {"format": FORMAT, "stage": stage, "after": after})])
    return stage < len(_STAGES)


def _upgrade(store: Store, collection: str, code: str) -> None:
    """A failure that may pass is raised, so that the document is come to again."""
    try:
        if collection == "clubs":
            find_club(store, code)
        elif collection == "tables":
            repository.load_table(store, code)
        else:
            _adopt_receipt(store, code)
    except (Conflict, Unavailable):
        raise
    except Refusal:
        pass  # Gone meanwhile, too new to read, or a failure that the store has logged.
    except Exception as error:
        log_crash("upgrade failed", error)


def _adopt_receipt(store: Store, receipt: str) -> None:
    """Earlier formats lost track of some, which then outlived their table or club."""
    if (stored := store.load(path := receipt_path(receipt))) is None:
        return
    if "club" in stored.data:
        if (held := find_club(store, stored.data["club"])) is None:
            store.commit([Write(path, None)])
        elif held.value.creation_receipt is None:
            store.commit(club_writes(held, held.value.replace(creation_receipt=receipt)))
        return
    try:
        loaded = repository.load_table(store, stored.data["table"])
    except NotFound:
        store.commit([Write(path, None)])
        return
    if receipt not in (known := loaded.table.creation_receipts):
        after = replace(loaded.table, creation_receipts=(*known, receipt))
        repository.commit_change(store, loaded, after)
