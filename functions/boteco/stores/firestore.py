"""Firestore, with the function's own credentials.

A commit is a batch with a precondition, not a transaction: transactions lock, and eight callers
racing for one table then take seconds and run out of attempts.
"""

from collections.abc import Sequence
from datetime import datetime

from google.api_core import exceptions
from google.cloud.firestore import Client, FieldFilter

from boteco.refusals import Unavailable
from boteco.stores.protocol import Conflict, Expect, Stored, Write

_TIMEOUT_SECONDS = 10
_LOST_RACE = (
    exceptions.AlreadyExists,
    exceptions.FailedPrecondition,
    exceptions.Aborted,
    # The emulator's answers when a listener hangs up during the commit. If the commit was kept,
    # the next attempt finds its receipt.
    exceptions.Cancelled,
    exceptions.Unknown,
)
_NO_ANSWER = (exceptions.ServerError, exceptions.TooManyRequests, exceptions.RetryError)


class FirestoreStore:
    def __init__(self, client: Client) -> None:
        self._client = client

    def load(self, path: str) -> Stored | None:
        try:
            snapshot = self._client.document(path).get(retry=None, timeout=_TIMEOUT_SECONDS)
        except _NO_ANSWER as error:
            raise Unavailable("unavailable", "Firestore did not answer.") from error
        data = snapshot.to_dict()
        return None if data is None else Stored(data, snapshot.update_time)

    def unfinished_tables(self, idle_since: datetime, limit: int) -> list[str]:
        unfinished = FieldFilter("status", "in", ["lobby", "playing"])
        tables = self._client.collection("tables").where(filter=unfinished)
        idle = tables.where(filter=FieldFilter("updated_at", "<", idle_since))
        return [table.id for table in idle.select(["code"]).limit(limit).stream()]

    def commit(self, writes: Sequence[Write]) -> None:
        batch = self._client.batch()
        for write in writes:
            document = self._client.document(write.path)
            unchanged = None
            if isinstance(write.over, Stored):
                unchanged = self._client.write_option(last_update_time=write.over.revision)
            if write.data is None:
                batch.delete(document, option=unchanged)
            elif unchanged:
                batch.update(document, write.data, option=unchanged)
            elif write.over is Expect.NOTHING:
                batch.create(document, write.data)
            else:
                batch.set(document, write.data)
        try:
            batch.commit(retry=None, timeout=_TIMEOUT_SECONDS)
        except _LOST_RACE as error:
            raise Conflict from error
        except _NO_ANSWER as error:
            raise Unavailable("unavailable", "Firestore did not answer.") from error
