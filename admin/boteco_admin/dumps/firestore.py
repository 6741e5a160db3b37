"""Reading all of a Firestore database as of one moment, and emptying it."""

import time
from collections.abc import Container, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, TypeAlias

from google.api_core import exceptions
from google.api_core.retry import Retry, if_exception_type
from google.cloud.firestore import Client, DocumentSnapshot, Query

from boteco.core.errors import Refusal
from boteco.storage.firestore import FirestoreStore
from boteco.storage.store import Write
from boteco_admin.dumps.entries import Entry
from boteco_admin.dumps.writing import commit_patiently
from boteco_admin.progress import track

_Snapshot: TypeAlias = "DocumentSnapshot[Any]"

# Firestore can be read as it was up to an hour ago. This leaves time for the last page.
READABLE_FOR_SECONDS = 55 * 60
PAGE_SIZE = 200
_DELETIONS_PER_COMMIT = 400
_RETRY = Retry(if_exception_type(exceptions.ServerError, exceptions.TooManyRequests), timeout=180)
# A page is retried whole. The library would resume it from a cursor that it may not have.
_NO_RESUMING = Retry(if_exception_type())


def read_entries(store: FirestoreStore) -> Iterator[Entry]:
    for snapshot in _snapshots(store.client, paths_only=False):
        yield Entry.from_firestore(snapshot.reference.path, snapshot.to_dict() or {})


def read_paths(store: FirestoreStore) -> Iterator[str]:
    return (each.reference.path for each in _snapshots(store.client, paths_only=True))


def delete_all(store: FirestoreStore, kept: Container[str]) -> None:
    """It goes through twice, as a move in a running game may write again what was just deleted."""
    for _ in range(2):
        paths = track((path for path in read_paths(store) if path not in kept), "Documents deleted")
        while batch := list(islice(paths, _DELETIONS_PER_COMMIT)):
            commit_patiently(store, [Write(path, None) for path in batch])


def _snapshots(client: Client, *, paths_only: bool) -> Iterator[_Snapshot]:
    """A recursive query also finds the documents whose parent does not exist."""
    moment, deadline = _server_time(client), time.monotonic() + READABLE_FOR_SECONDS
    for name in sorted(each.id for each in client.collections(read_time=moment)):
        query = client.collection(name).recursive().limit(PAGE_SIZE)
        if paths_only:
            query = query.select(["__name__"])
        while True:
            if time.monotonic() > deadline:
                raise _too_slow()
            yield from (page := _read_page(query, moment))
            if len(page) < PAGE_SIZE:
                break
            query = query.start_after({"__name__": page[-1].reference})


def _server_time(client: Client) -> datetime:
    """This computer's clock may be ahead, which Firestore refuses, or behind, and miss moves."""
    snapshot = client.document("chores/probe").get()
    assert isinstance(snapshot, DocumentSnapshot) and isinstance(snapshot.read_time, datetime)
    return snapshot.read_time


@_RETRY
def _read_page(query: Query, moment: datetime) -> list[_Snapshot]:
    return list(query.stream(retry=_NO_RESUMING, timeout=60, read_time=moment))


def _too_slow() -> Refusal:
    return Refusal(
        "too_slow",
        "Firestore keeps one moment readable for an hour, which was not enough. Run this nearer"
        " to the database, such as in Cloud Shell, or use `gcloud firestore export`.",
    )
