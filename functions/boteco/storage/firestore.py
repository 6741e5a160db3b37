"""Firestore, with the function's own credentials.

A commit is a batch with preconditions, not a transaction. Transactions lock, and eight callers
who race for one table then take seconds and run out of attempts.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from google.api_core import exceptions
from google.cloud.firestore import DELETE_FIELD, Client, DocumentSnapshot, FieldFilter, Query

from boteco.core.errors import Unavailable
from boteco.core.logging import log
from boteco.core.models import Json
from boteco.storage.store import Conflict, Expect, IndexEntry, ScanResult, Stored, Write

# The caller retries, with the same command id, so the library need not.
_ONE_TRY: Json = {"retry": None, "timeout": 10}
_LOST_RACE = (
    exceptions.AlreadyExists,
    exceptions.FailedPrecondition,
    exceptions.Aborted,
    exceptions.NotFound,
    # The emulator answers so when a listener hangs up during the commit. If the commit was kept,
    # the next attempt finds its receipt.
    exceptions.Cancelled,
    exceptions.Unknown,
)
_NO_ANSWER = (exceptions.ServerError, exceptions.TooManyRequests, exceptions.RetryError)


class FirestoreStore:
    def __init__(self, client: Client) -> None:
        self.client = client

    def load(self, path: str) -> Stored | None:
        with _refusing_if_unanswered():
            snapshot = self.client.document(path).get(**_ONE_TRY)
        assert isinstance(snapshot, DocumentSnapshot)
        data = snapshot.to_dict()
        return None if data is None else Stored(data, snapshot.update_time)

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        query = self.client.collection(collection).select(["updated_at"]).order_by("__name__")
        if status:
            query = query.where(filter=FieldFilter("status", "==", status))
        if after:
            query = query.start_after({"__name__": after})
        with _refusing_if_unanswered():
            found = query.limit(limit).stream()
            return [ScanResult(each.id, (each.to_dict() or {}).get("updated_at")) for each in found]

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        query = self._filed_under(collection, key).select(IndexEntry._fields).limit(limit)
        if before:
            query = query.start_after({"position": before})
        with _refusing_if_unanswered():
            found = query.stream(timeout=_ONE_TRY["timeout"])
            return [IndexEntry(**each.to_dict() or {}) for each in found]

    def count_index(self, collection: str, key: str) -> int:
        counting: Any = self._filed_under(collection, key).count()  # The library's type is wrong.
        with _refusing_if_unanswered():
            [[count]] = counting.get(timeout=_ONE_TRY["timeout"])
        return int(count.value)

    def commit(self, writes: Sequence[Write]) -> list[object]:
        batch = self.client.batch()
        for write in writes:
            document, over = self.client.document(write.path), write.over
            if isinstance(over, Stored):
                unchanged = self.client.write_option(last_update_time=over.revision)
                if write.data is None:
                    batch.delete(document, unchanged)
                else:  # Only an update takes a precondition, and it keeps fields that it omits.
                    dropped = dict.fromkeys(over.data, DELETE_FIELD)
                    batch.update(document, dropped | write.data, unchanged)
            elif write.data is None:
                absent = self.client.write_option(exists=False) if over is Expect.NOTHING else None
                batch.delete(document, absent)
            elif over is Expect.NOTHING:
                batch.create(document, write.data)
            else:
                batch.set(document, write.data)
        with _refusing_if_unanswered():
            try:
                return [result.update_time for result in batch.commit(**_ONE_TRY)]
            except _LOST_RACE as error:
                raise Conflict from error

    def _filed_under(self, collection: str, key: str) -> Query:
        """Even a count is ordered, as the one index that there is has the position too."""
        query = self.client.collection_group(collection)
        query = query.where(filter=FieldFilter("filed_under", "array_contains", key))
        return query.order_by("position", direction="DESCENDING")


@contextmanager
def _refusing_if_unanswered() -> Iterator[None]:
    try:
        yield
    except _NO_ANSWER as error:
        log("storage failed", logging.WARNING, cause=type(error).__name__)
        raise Unavailable("unavailable", "Firestore did not answer.") from error
