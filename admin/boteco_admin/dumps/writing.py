"""Writing many documents to a store that is in use."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from boteco.core.errors import Unavailable
from boteco.storage.store import Conflict, Store, Write
from boteco_admin.dumps.entries import Entry, batches

_SECONDS_BETWEEN_TRIES = (1, 2, 4, 8, 16)


def write_entries(store: Store, entries: Iterable[Entry]) -> None:
    for batch in batches(entries):
        commit_patiently(store, [Write(entry.path, entry.typed_data()) for entry in batch])


def commit_patiently(store: Store, writes: Sequence[Write]) -> None:
    """The writes must have no precondition, which makes it safe to send them again."""
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(Conflict, Unavailable):
            store.commit(writes)
            return
        time.sleep(seconds)
    store.commit(writes)
