"""Firestore, with the function's own credentials.

A commit is a batch with a precondition, not a transaction: transactions lock, and eight callers
racing for one table then take seconds and run out of attempts.
"""

from collections.abc import Sequence
from datetime import datetime

from google.api_core import exceptions
from google.cloud.firestore import Client, FieldFilter
from google.cloud.firestore_v1.types import CommitRequest, CommitResponse, Document

from boteco.firestore_values import decode_fields, encode_fields
from boteco.model import Json
from boteco.refusals import Unavailable
from boteco.stores.protocol import Conflict, Expect, Stored, Write

_TIMEOUT_SECONDS = 10
_LOST_RACE = (
    exceptions.AlreadyExists,
    exceptions.FailedPrecondition,
    exceptions.Aborted,
    exceptions.NotFound,
    # The emulator's answers when a listener hangs up during the commit. If the commit was kept,
    # the next attempt finds its receipt.
    exceptions.Cancelled,
    exceptions.Unknown,
)
_NO_ANSWER = (exceptions.ServerError, exceptions.TooManyRequests, exceptions.RetryError)


class FirestoreStore:
    """Loads and commits go straight to protobuf, as the client's own encoding is slow."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._database = f"projects/{client.project}/databases/(default)"
        self._api = client._firestore_api
        self._call: Json = {
            "retry": None,
            "timeout": _TIMEOUT_SECONDS,
            "metadata": client._rpc_metadata,
        }

    def load(self, path: str) -> Stored | None:
        try:
            document = Document.pb(self._api.get_document({"name": self._name(path)}, **self._call))
        except exceptions.NotFound:
            return None
        except _NO_ANSWER as error:
            raise Unavailable("unavailable", "Firestore did not answer.") from error
        return Stored(decode_fields(document.fields), document.update_time)

    def unfinished_tables(self, idle_since: datetime, limit: int) -> list[str]:
        unfinished = FieldFilter("status", "in", ["lobby", "playing"])
        tables = self._client.collection("tables").where(filter=unfinished)
        idle = tables.where(filter=FieldFilter("updated_at", "<", idle_since))
        return [table.id for table in idle.select(["code"]).limit(limit).stream()]

    def commit(self, writes: Sequence[Write]) -> list[object]:
        request = CommitRequest.pb()(database=self._database)
        for write in writes:
            entry = request.writes.add()
            if write.data is None:
                entry.delete = self._name(write.path)
            else:
                entry.update.name = self._name(write.path)
                encode_fields(write.data, entry.update.fields)
            if isinstance(write.over, Stored):
                entry.current_document.update_time.CopyFrom(write.over.revision)
            elif write.over is Expect.NOTHING:
                entry.current_document.exists = False
        try:
            response = self._api.commit(CommitRequest.wrap(request), **self._call)
        except _LOST_RACE as error:
            raise Conflict from error
        except _NO_ANSWER as error:
            raise Unavailable("unavailable", "Firestore did not answer.") from error
        return [result.update_time for result in CommitResponse.pb(response).write_results]

    def _name(self, path: str) -> str:
        return f"{self._database}/documents/{path}"
