"""The same documents in one SQLite file."""

import json
import logging
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from pydantic_core import to_json

from boteco.core.errors import Exhausted, Failed, Refusal, Unavailable
from boteco.core.formats import FORMAT, require_known_format
from boteco.core.logging import log
from boteco.core.models import Json
from boteco.storage import sqlite_file
from boteco.storage.sqlite_schema import SCHEMA, STATUS, within
from boteco.storage.store import Conflict, Expect, IndexEntry, ScanResult, Stored, Write

_NEWEST = "ORDER BY julianday(json_extract(data, '$.updated_at')) DESC LIMIT ?"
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
            with self._turn():
                self._open(file)
        except Exception:
            self._db.close()
            raise

    def load(self, path: str) -> Stored | None:
        with self._turn():
            row = self._db.execute(
                "SELECT data, revision FROM documents WHERE path = ?", (path,)
            ).fetchone()
            return None if row is None else Stored(json.loads(row[0]), row[1])

    def commit(self, writes: Sequence[Write]) -> list[object]:
        with self._turn(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return [self._write(write) for write in writes]

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        query = f"""
            SELECT path, json_extract(data, '$.updated_at') FROM documents
            WHERE {within(collection)} AND {STATUS} IS ? AND path > ? ORDER BY path LIMIT ?
        """
        with self._turn():
            found = self._db.execute(query, (status, f"{collection}/{after}", limit))
            return [
                ScanResult(path.partition("/")[2], datetime.fromisoformat(at) if at else None)
                for path, at in found
            ]

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        query = """
            SELECT position, json_extract(data, '$.summary')
            FROM filings JOIN documents USING (path)
            WHERE key = ? AND position < ? AND '/' || path GLOB ? ORDER BY position DESC LIMIT ?
        """
        with self._turn():
            found = self._db.execute(query, (key, before or "~", f"*/{collection}/*", limit))
            return [IndexEntry(position, json.loads(summary)) for position, summary in found]

    def clubs_of(self, uid: str, limit: int) -> list[Json]:
        mine = "filings JOIN documents USING (path) WHERE key = ?"
        return self._documents(f"SELECT data FROM {mine} {_NEWEST}", f"member:{uid}", limit)

    def tables_of(self, uid: str, limit: int, *, open_only: bool = False) -> list[Json]:
        mine = "memberships JOIN documents USING (path) WHERE uid = ? AND is_open >= ?"
        return self._documents(f"SELECT data FROM {mine} {_NEWEST}", uid, open_only, limit)

    def members_of(self, paths: Sequence[str]) -> set[str]:
        query = """
            WITH these AS (SELECT value FROM json_each(?))
            SELECT uid FROM memberships WHERE path IN these UNION
            SELECT substr(key, length('member:') + 1) FROM filings
            WHERE path IN these AND key GLOB 'member:*'
        """
        with self._turn():
            return {uid for (uid,) in self._db.execute(query, (json.dumps(paths),))}

    def owned_by(self, uid: str, collection: str) -> list[str]:
        """The paths of the documents whose `uid` it is."""
        own = f"{within(collection)} AND json_extract(data, '$.uid') = ?"
        with self._turn():
            found = self._db.execute(f"SELECT path FROM documents WHERE {own}", (uid,))
            return [path for (path,) in found]

    def listings(self, limit: int) -> list[Json]:
        listed = within("listings")
        return self._documents(f"SELECT data FROM documents WHERE {listed} {_NEWEST}", limit)

    def flush_log(self) -> None:
        """Empties the write-ahead log, which holds earlier versions of documents."""
        with self._turn():
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _open(self, file: Path | None) -> None:
        if file:
            sqlite_file.require_whole(self._db, file)
            sqlite_file.delete_old_copies(file)
        (written_in,) = self._db.execute("PRAGMA user_version").fetchone()
        require_known_format({"format": written_in})
        self._db.execute("PRAGMA secure_delete = ON")
        if written_in < FORMAT:
            if file and written_in:
                sqlite_file.keep_copy(self._db, file, written_in)
            self._db.execute("VACUUM")  # Earlier formats may have left deleted text in free pages.
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(SCHEMA)

    def _documents(self, query: str, *values: object) -> list[Json]:
        with self._turn():
            return [json.loads(data) for (data,) in self._db.execute(query, values)]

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
    def _turn(self) -> Iterator[None]:
        with self._lock:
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
