"""Ways of reading and writing documents that every feature's repository uses."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Generic, Literal, NamedTuple, TypeVar

from boteco.core.commands import creation_receipt
from boteco.core.formats import FORMAT, require_known_format
from boteco.core.models import Json, Model
from boteco.storage.store import Expect, IndexEntry, ScanResult, Store, Stored, Write

PAGE_SIZE = 20
_SCAN_SIZE = 500
UNFINISHED_RESTORE = "chores/restore"
"""This document exists while a backup is being restored, and so the store is not whole."""

JobKind = Literal["deletions", "restores"]
_Value = TypeVar("_Value")


class Versioned(NamedTuple, Generic[_Value]):
    """A value with the document that it came from, for a write to be conditional on."""

    value: _Value
    over: Stored | Expect = Expect.NOTHING


class IndexPage(NamedTuple):
    summaries: list[Json]
    next: str | None
    """The position that the following page is before, if there is one."""


class Job(Model):
    """Work that is too long for one command. The command starts it, and `jobs.py` finishes it."""

    format: int = FORMAT
    uid: str
    """The account that is being deleted, or the one whose club games are being passed on."""
    updated_at: datetime
    club: str | None = None
    new_uid: str | None = None
    before: str | None = None
    """The position that a restore has reached."""
    is_done: bool = False


def load_document(store: Store, path: str) -> Stored | None:
    """Refuses a document that a later release wrote."""
    if stored := store.load(path):
        require_known_format(stored.data)
    return stored


def scan_all(store: Store, collection: str, status: str | None = None) -> Iterator[ScanResult]:
    after = ""
    while page := store.scan(collection, status, after, _SCAN_SIZE):
        yield from page
        if len(page) < _SCAN_SIZE:
            break
        after = page[-1].code


def query_all(
    store: Store, collection: str, key: str, before: str | None = None
) -> Iterator[IndexEntry]:
    while page := store.query_index(collection, key, before, _SCAN_SIZE):
        yield from page
        if len(page) < _SCAN_SIZE:
            break
        before = page[-1].position


def query_page(store: Store, collection: str, key: str, before: str | None) -> IndexPage:
    entries = store.query_index(collection, key, before, PAGE_SIZE + 1)
    last = entries[PAGE_SIZE - 1].position if len(entries) > PAGE_SIZE else None
    return IndexPage([each.summary for each in entries[:PAGE_SIZE]], last)


def position_at(moment: datetime, code: str) -> str:
    """Returns a position that sorts by time, and is unique to the code."""
    return f"{moment.astimezone(UTC):%Y%m%d%H%M%S%f}-{code}"


def receipt_path(receipt: str) -> str:
    return f"receipts/{receipt}"


def receipt_write(receipt: str, answer: Json) -> Write:
    return Write(receipt_path(receipt), {"format": FORMAT} | answer, Expect.NOTHING)


def find_creation(store: Store, uid: str, command_id: str) -> Json | None:
    """Returns the answer to a command that creates something, if it was sent before."""
    stored = store.load(receipt_path(creation_receipt(uid, command_id)))
    return None if stored is None else {k: v for k, v in stored.data.items() if k != "format"}


def load_job(store: Store, kind: JobKind, key: str) -> Job | None:
    stored = load_document(store, f"{kind}/{key}")
    return Job.model_validate(stored.data) if stored else None


def job_write(kind: JobKind, key: str, job: Job | None) -> Write:
    return Write(f"{kind}/{key}", job.model_dump() if job else None)
