"""The SQLite file as a whole: its schema, whether it is all there, and upgrading it."""

import glob
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from boteco.core.errors import Failed
from boteco.core.formats import FORMAT, require_known_format
from boteco.core.retention import COPY_KEPT_FOR

# A copy is not kept for good, as it still names people who delete their accounts afterwards.

STATUS = "json_extract(data, '$.status')"
IS_TOP_LEVEL = "path NOT GLOB '*/*/*'"

# Triggers keep two indexes of array fields: `members`, and an `IndexEntry`'s keys.
_INDEX_MEMBERS = """
INSERT OR REPLACE INTO memberships
SELECT value, json_extract(NEW.data, '$.status'), NEW.path FROM json_each(NEW.data, '$.members');
"""
_INDEX_KEYS = """
INSERT OR REPLACE INTO filings
SELECT value, json_extract(NEW.data, '$.position'), NEW.path
FROM json_each(NEW.data, '$.filed_under');
"""
_SCHEMA = f"""
BEGIN IMMEDIATE;
DROP TRIGGER IF EXISTS table_made;
DROP TRIGGER IF EXISTS table_changed;
DROP TRIGGER IF EXISTS table_deleted;
DROP INDEX IF EXISTS tables_by_status;
DROP TABLE IF EXISTS memberships;

CREATE TABLE IF NOT EXISTS documents (
    path TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS documents_by_status ON documents ({STATUS}, path) WHERE {IS_TOP_LEVEL};

CREATE TABLE memberships (uid TEXT, status TEXT, path TEXT, PRIMARY KEY (path, uid)) WITHOUT ROWID;
CREATE INDEX memberships_by_uid ON memberships (uid, status);
CREATE TRIGGER IF NOT EXISTS members_added AFTER INSERT ON documents
BEGIN {_INDEX_MEMBERS} END;
CREATE TRIGGER IF NOT EXISTS members_changed AFTER UPDATE ON documents
WHEN json_extract(NEW.data, '$.members', '$.status')
    != json_extract(OLD.data, '$.members', '$.status')
BEGIN DELETE FROM memberships WHERE path = NEW.path; {_INDEX_MEMBERS} END;
CREATE TRIGGER IF NOT EXISTS members_deleted AFTER DELETE ON documents
BEGIN DELETE FROM memberships WHERE path = OLD.path; END;
INSERT OR IGNORE INTO memberships
SELECT member.value, {STATUS}, documents.path
FROM documents, json_each(data, '$.members') AS member;

CREATE TABLE IF NOT EXISTS filings (
    key TEXT, position TEXT, path TEXT, PRIMARY KEY (key, position, path)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS filings_by_path ON filings (path);
CREATE TRIGGER IF NOT EXISTS filed AFTER INSERT ON documents
BEGIN {_INDEX_KEYS} END;
CREATE TRIGGER IF NOT EXISTS refiled AFTER UPDATE ON documents
WHEN json_extract(NEW.data, '$.filed_under', '$.position')
    != json_extract(OLD.data, '$.filed_under', '$.position')
BEGIN DELETE FROM filings WHERE path = NEW.path; {_INDEX_KEYS} END;
CREATE TRIGGER IF NOT EXISTS unfiled AFTER DELETE ON documents
BEGIN DELETE FROM filings WHERE path = OLD.path; END;

PRAGMA user_version = {FORMAT};
COMMIT;
"""


def check(db: sqlite3.Connection, file: Path | None) -> int:
    """Refuses a database that is cut short or too new, and returns its format."""
    if file:
        _require_whole(db, file)
    (written_in,) = db.execute("PRAGMA user_version").fetchone()
    require_known_format({"format": written_in})
    return int(written_in)


def prepare(db: sqlite3.Connection, file: Path | None) -> None:
    """Checks a database, and gives a new or older one today's schema."""
    written_in = check(db, file)
    if file:
        _delete_old_copies(file)
    db.execute("PRAGMA secure_delete = ON")
    if written_in < FORMAT:
        if file and written_in:
            _keep_copy(db, file, written_in)
        db.execute("VACUUM")  # Earlier formats may have left deleted text in free pages.
        db.execute("PRAGMA journal_mode = WAL")
        db.executescript(_SCHEMA)


def _require_whole(db: sqlite3.Connection, file: Path) -> None:
    """SQLite notices a missing page, but reads the missing end of the last one as zeros."""
    db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    if file.stat().st_size % page_size:
        raise Failed("storage_damaged", "The database file has been cut short.")


def _keep_copy(db: sqlite3.Connection, file: Path, written_in: int) -> None:
    """Saves the database beside the file, for the release that wrote it to go back to."""
    copy = file.with_name(f"{file.name}.format-{written_in}")
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(copy)) as target:
        db.backup(target)


def _delete_old_copies(file: Path) -> None:
    for copy in file.parent.glob(f"{glob.escape(file.name)}.format-*"):
        if time.time() - copy.stat().st_mtime > COPY_KEPT_FOR.total_seconds():
            copy.unlink()
