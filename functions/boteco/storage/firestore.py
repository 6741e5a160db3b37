"""Firestore, with the function's own credentials.

A commit is a batch with a precondition, not a transaction: transactions lock, and eight callers
racing for one table then take seconds and run out of attempts.
"""

import logging
import os
from collections.abc import Sequence

import grpc
from google.api_core import exceptions
from google.cloud.firestore import Client, FieldFilter
from google.cloud.firestore_v1.services.firestore import FirestoreClient
from google.cloud.firestore_v1.services.firestore.transports import FirestoreGrpcTransport
from google.cloud.firestore_v1.types import CommitRequest, CommitResponse, Document

from boteco.core.errors import Unavailable
from boteco.core.logging import log
from boteco.core.models import Json
from boteco.firestore_values import decode_fields, encode_fields
from boteco.storage.store import Conflict, Expect, IndexEntry, ScanResult, Stored, Write

_TIMEOUT_SECONDS = 10
_CHANNEL = [("grpc.keepalive_time_ms", 30_000)]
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
    """Speaks protobuf to the generated API, as the `Client`'s own encoding is slow."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._database = f"projects/{client.project}/databases/(default)"
        metadata = [("google-cloud-resource-prefix", self._database)]
        if emulator := os.environ.get("FIRESTORE_EMULATOR_HOST"):
            channel = grpc.insecure_channel(emulator, _CHANNEL)
            metadata.append(("authorization", "Bearer owner"))
        else:
            channel = FirestoreGrpcTransport.create_channel(options=_CHANNEL)
        self._api = FirestoreClient(transport=FirestoreGrpcTransport(channel=channel))
        self._call: Json = {"retry": None, "timeout": _TIMEOUT_SECONDS, "metadata": metadata}

    def load(self, path: str) -> Stored | None:
        try:
            document = Document.pb(self._api.get_document({"name": self._name(path)}, **self._call))
        except exceptions.NotFound:
            return None
        except _NO_ANSWER as error:
            raise _unavailable(error) from error
        return Stored(decode_fields(document.fields), document.update_time)

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        query = self._client.collection(collection).select(["updated_at"]).order_by("__name__")
        if status:
            query = query.where(filter=FieldFilter("status", "==", status))
        if after:
            query = query.start_after({"__name__": after})
        try:
            found = query.limit(limit).stream()
            return [ScanResult(each.id, (each.to_dict() or {}).get("updated_at")) for each in found]
        except _NO_ANSWER as error:
            raise _unavailable(error) from error

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        query = self._client.collection_group(collection).select(IndexEntry._fields)
        query = query.where(filter=FieldFilter("filed_under", "array_contains", key))
        query = query.order_by("position", direction="DESCENDING").limit(limit)
        if before:
            query = query.start_after({"position": before})
        try:
            return [
                IndexEntry(**each.to_dict() or {})
                for each in query.stream(timeout=_TIMEOUT_SECONDS)
            ]
        except _NO_ANSWER as error:
            raise _unavailable(error) from error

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
            raise _unavailable(error) from error
        return [result.update_time for result in CommitResponse.pb(response).write_results]

    def _name(self, path: str) -> str:
        return f"{self._database}/documents/{path}"


def _unavailable(error: Exception) -> Unavailable:
    log("storage failed", logging.WARNING, cause=type(error).__name__)
    return Unavailable("unavailable", "Firestore did not answer.")
