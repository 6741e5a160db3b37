"""The same documents in one SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from pydantic_core import to_json

from boteco.formats import FORMAT, require_known_format
from boteco.model import Json
from boteco.refusals import Unavailable
from boteco.stores.protocol import Conflict, Expect, Stored, Write

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS documents (
    path TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    data TEXT NOT NULL
);
PRAGMA user_version = {FORMAT};
"""
_TABLES = "path GLOB 'tables/*' AND path NOT GLOB 'tables/*/*'"
_UPDATED = "julianday(json_extract(data, '$.updated_at'))"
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
            require_known_format({"format": self._db.execute("PRAGMA user_version").fetchone()[0]})
            self._db.executescript(_SCHEMA)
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

    def unfinished_tables(self, idle_since: datetime, limit: int) -> list[str]:
        idle = f"json_extract(data, '$.status') != 'finished' AND {_UPDATED} < julianday(?)"
        found = self._newest(f"{_TABLES} AND {idle}", limit, idle_since.isoformat())
        return [table["code"] for table in found]

    def tables_of(self, uid: str, limit: int) -> list[Json]:
        return self._newest(
            f"{_TABLES} AND ? IN (SELECT value FROM json_each(data, '$.members'))", limit, uid
        )

    def listings(self, limit: int) -> list[Json]:
        return self._newest("path GLOB 'listings/*'", limit)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _newest(self, condition: str, limit: int, *values: str) -> list[Json]:
        query = f"SELECT data FROM documents WHERE {condition} ORDER BY {_UPDATED} DESC LIMIT ?"
        with self._turn():
            return [json.loads(data) for (data,) in self._db.execute(query, (*values, limit))]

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
            except sqlite3.OperationalError as error:
                raise Unavailable("unavailable", f"SQLite: {error}.") from error
