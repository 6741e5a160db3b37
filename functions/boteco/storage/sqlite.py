"""Documents in one SQLite file, for `boteco play` and the installed apps."""

import json
import logging
import sqlite3
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from pydantic_core import to_json

from boteco.core.errors import Exhausted, Failed, Refusal, Unavailable
from boteco.core.logging import log
from boteco.core.models import Json
from boteco.storage.sqlite_file import IS_TOP_LEVEL, STATUS, check, prepare
from boteco.storage.store import Conflict, Expect, IndexEntry, ScanResult, Stored, Write

# "0" is the character after "/", so this is a range of the primary key.
_IN_COLLECTION = f"path > :collection || '/' AND path < :collection || '0' AND {IS_TOP_LEVEL}"
_UPSERT = """
INSERT INTO documents VALUES (?, 1, ?)
ON CONFLICT (path) DO UPDATE SET revision = revision + 1, data = excluded.data
"""


class SqliteStore:
    def __init__(self, file: Path | None) -> None:
        """With no file, the documents last as long as the store."""
        if file is not None and not file.exists():
            file.touch(mode=0o600)  # It holds every hand.
        self._lock = threading.Lock()
        self._db = sqlite3.connect(file or ":memory:", check_same_thread=False)
        try:
            with self._using_database():
                prepare(self._db, file)
        except Exception:
            self._db.close()
            raise

    def load(self, path: str) -> Stored | None:
        with self._using_database():
            row = self._db.execute(
                "SELECT data, revision FROM documents WHERE path = ?", (path,)
            ).fetchone()
            return None if row is None else Stored(json.loads(row[0]), row[1])

    def commit(self, writes: Sequence[Write]) -> list[object]:
        with self._using_database(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return [self._write(write) for write in writes]

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        query = f"""
            SELECT path, json_extract(data, '$.updated_at') FROM documents
            WHERE path > :collection || '/' || :after AND path < :collection || '0'
                AND {IS_TOP_LEVEL} AND {STATUS} IS :status
            ORDER BY path LIMIT :limit
        """
        values = {"collection": collection, "status": status, "after": after, "limit": limit}
        with self._using_database():
            return [
                ScanResult(path.partition("/")[2], datetime.fromisoformat(at) if at else None)
                for path, at in self._db.execute(query, values)
            ]

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        query = """
            SELECT position, json_extract(data, '$.summary')
            FROM filings JOIN documents USING (path)
            WHERE key = ? AND position < ? AND '/' || path GLOB ? ORDER BY position DESC LIMIT ?
        """
        with self._using_database():
            found = self._db.execute(query, (key, before or "~", f"*/{collection}/*", limit))
            return [IndexEntry(position, json.loads(summary)) for position, summary in found]

    def count_index(self, collection: str, key: str) -> int:
        query = "SELECT count(*) FROM filings WHERE key = ? AND '/' || path GLOB ?"
        with self._using_database():
            return int(self._db.execute(query, (key, f"*/{collection}/*")).fetchone()[0])

    def latest(
        self, collection: str, limit: int, member: str | None = None, statuses: Sequence[str] = ()
    ) -> list[Json]:
        """Returns the documents that were updated last: of all, or of those with this member."""
        source = "memberships JOIN documents USING (path) WHERE uid = :member AND" if member else ""
        query = f"""
            SELECT data FROM {source or "documents WHERE"} {_IN_COLLECTION}
            {"AND status IN (SELECT value FROM json_each(:statuses))" if statuses else ""}
            ORDER BY julianday(json_extract(data, '$.updated_at')) DESC LIMIT :limit
        """
        values = {"collection": collection, "member": member, "limit": limit}
        with self._using_database():
            found = self._db.execute(query, values | {"statuses": json.dumps(statuses)})
            return [json.loads(data) for (data,) in found]

    def members_of(self, paths: Sequence[str]) -> set[str]:
        query = "SELECT uid FROM memberships WHERE path IN (SELECT value FROM json_each(?))"
        with self._using_database():
            return {uid for (uid,) in self._db.execute(query, (json.dumps(paths),))}

    def owned_by(self, uid: str, collection: str) -> list[str]:
        """Returns the paths of the documents whose `uid` field this is."""
        query = f"""
            SELECT path FROM documents WHERE {_IN_COLLECTION} AND json_extract(data, '$.uid') = :uid
        """
        with self._using_database():
            found = self._db.execute(query, {"collection": collection, "uid": uid})
            return [path for (path,) in found]

    def flush_log(self) -> None:
        """Empties the write-ahead log, which holds earlier versions of documents."""
        with self._using_database():
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _write(self, write: Write) -> int | None:
        found = self._db.execute("SELECT revision FROM documents WHERE path = ?", (write.path,))
        (revision,) = found.fetchone() or (0,)
        expected = write.over.revision if isinstance(write.over, Stored) else 0
        if write.over is not Expect.ANYTHING and revision != expected:
            raise Conflict
        if write.data is None:
            self._db.execute("DELETE FROM documents WHERE path = ?", (write.path,))
            return None
        self._db.execute(_UPSERT, (write.path, to_json(write.data).decode()))
        return int(revision) + 1

    @contextmanager
    def _using_database(self) -> Iterator[None]:
        """Holds the lock, and turns a failure of the database into a refusal."""
        with self._lock, _refusing_on_failure():
            yield


def format_of(file: Path) -> int:
    """Returns the format that a file is in, without upgrading it."""
    with _refusing_on_failure(), closing(sqlite3.connect(file)) as db:
        return check(db, file)


def read_all(file: Path) -> Generator[tuple[str, Json]]:
    """Yields each path and document as of one moment, while a server may go on writing.

    One statement is one read transaction, which takes in the write-ahead log. The file is not
    upgraded, so the release that wrote it can still open it.
    """
    with _refusing_on_failure(), closing(sqlite3.connect(file)) as db:
        check(db, file)
        for path, data in db.execute("SELECT path, data FROM documents ORDER BY path"):
            yield path, json.loads(data)


@contextmanager
def _refusing_on_failure() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, json.JSONDecodeError) as error:
        code = getattr(error, "sqlite_errorname", type(error).__name__)
        # Python's own errors, which have no code, may quote a document.
        cause = f"{code}: {error}" if code.startswith("SQLITE") else code
        log("storage failed", logging.ERROR, cause=cause)
        raise _refusal_for(code) from error


def _refusal_for(code: str) -> Refusal:
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "ProgrammingError")):
        return Unavailable("unavailable", "The database is busy or closed.")
    if code == "SQLITE_FULL":
        return Exhausted("storage_full", "The server's disk is full.")
    if code.startswith(("SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return Failed("storage_failed", "The server cannot use its disk, which may be full.")
    return Failed("storage_damaged", "The server's database file is damaged.")
