"""Care of the SQLite file as a whole: whether it is all there, and copies made before upgrades."""

import glob
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from boteco.core.errors import Failed

# Not for good, as a copy still names people who delete their accounts afterwards.
COPY_KEPT_FOR = timedelta(days=30)


def require_whole(db: sqlite3.Connection, file: Path) -> None:
    """SQLite notices a missing page, but reads the missing end of the last one as zeros."""
    db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    if file.stat().st_size % page_size:
        raise Failed("storage_damaged", "The database file has been cut short.")


def keep_copy(db: sqlite3.Connection, file: Path, written_in: int) -> None:
    """Saves the database beside the file, for the release that wrote it to go back to."""
    copy = file.with_name(f"{file.name}.format-{written_in}")
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(copy)) as target:
        db.backup(target)


def delete_old_copies(file: Path) -> None:
    for copy in file.parent.glob(f"{glob.escape(file.name)}.format-*"):
        if time.time() - copy.stat().st_mtime > COPY_KEPT_FOR.total_seconds():
            copy.unlink()
