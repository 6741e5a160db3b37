"""The same documents in one SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic_core import to_json

from boteco.formats import FORMAT, require_known_format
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

    def commit(self, writes: Sequence[Write]) -> None:
        with self._turn(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for write in writes:
                self._check(write)
                self._db.execute(_UPSERT, (write.path, to_json(write.data).decode()))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _check(self, write: Write) -> None:
        if write.over is Expect.ANYTHING:
            return
        expected = (write.over.revision,) if isinstance(write.over, Stored) else None
        found = self._db.execute("SELECT revision FROM documents WHERE path = ?", (write.path,))
        if found.fetchone() != expected:
            raise Conflict

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.OperationalError as error:
                raise Unavailable("unavailable", f"SQLite: {error}.") from error
