"""Deleting tables that were abandoned. Finished games are kept."""

from contextlib import suppress
from datetime import datetime, timedelta

from boteco.refusals import Refusal
from boteco.stores import layout
from boteco.stores.protocol import Conflict, Store

ABANDONED_AFTER = timedelta(days=14)
_TABLES_A_SWEEP = 5000


def sweep(store: Store, now: datetime) -> int:
    """Returns how many it deleted. One that is touched meanwhile, or is too new to read, stays."""
    deleted, cutoff = 0, now - ABANDONED_AFTER
    for code in store.unfinished_tables(cutoff, _TABLES_A_SWEEP):
        with suppress(Conflict, Refusal):
            table, stored = layout.load_table(store, code)
            if table.updated_at < cutoff:
                store.commit(layout.deletion_writes(table, stored))
                deleted += 1
    return deleted
