"""Upgrades all that an earlier release stored, a batch at a time.

Loading a table or a club upgrades it. This module finds those that nobody has loaded.
"""

from dataclasses import replace

from boteco.clubs.repository import club_writes, find_club
from boteco.core.errors import NotFound, Refusal, Unavailable
from boteco.core.formats import FORMAT
from boteco.core.logging import log_crash
from boteco.storage.documents import receipt_path
from boteco.storage.store import Conflict, Write
from boteco.tables.context import CommandContext

_CURSOR = f"chores/upgrade-to-{FORMAT}"
_STAGES = (
    ("clubs", None),
    ("tables", "playing"),
    ("tables", "lobby"),
    ("tables", "finished"),
    ("receipts", None),
)


def upgrade_batch(context: CommandContext, limit: int = 500) -> bool:
    """Goes through at most `limit` documents, and returns whether there are more."""
    store = context.store
    cursor = store.load(_CURSOR)
    stage, after = (cursor.data["stage"], cursor.data["after"]) if cursor else (0, "")
    if stage == len(_STAGES):
        return False
    while limit and stage < len(_STAGES):
        collection, status = _STAGES[stage]
        page = store.scan(collection, status, after, limit)
        for each in page:
            _upgrade(context, collection, each.code)
        limit -= len(page)
        stage, after = (stage + 1, "") if limit else (stage, page[-1].code)
    store.commit([Write(_CURSOR, {"format": FORMAT, "stage": stage, "after": after})])
    return stage < len(_STAGES)


def _upgrade(context: CommandContext, collection: str, code: str) -> None:
    """A temporary failure is raised, so that the next batch tries the document again."""
    try:
        if collection == "clubs":
            find_club(context.store, code)
        elif collection == "tables":
            context.tables.load(code)
        else:
            _link_receipt(context, code)
    except (Conflict, Unavailable):
        raise
    except Refusal:
        pass  # It has gone, is too new to read, or the store has logged the failure.
    except Exception as error:
        log_crash("upgrade failed", error)


def _link_receipt(context: CommandContext, receipt: str) -> None:
    """Ties a creation receipt to its table or club, as earlier formats let some outlive it."""
    store = context.store
    if (stored := store.load(path := receipt_path(receipt))) is None:
        return
    if "club" in stored.data:
        if (club := find_club(store, stored.data["club"])) is None:
            store.commit([Write(path, None)])
        elif club.value.creation_receipt is None:
            store.commit(club_writes(club, club.value.replace(creation_receipt=receipt)))
        return
    try:
        loaded = context.tables.load(stored.data["table"])
    except NotFound:
        store.commit([Write(path, None)])
        return
    if receipt not in (known := loaded.table.creation_receipts):
        after = replace(loaded.table, creation_receipts=(*known, receipt))
        context.tables.commit(loaded, after)
