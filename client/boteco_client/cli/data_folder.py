"""The folder in which `boteco play` keeps its tables."""

from pathlib import Path

import filelock


def database_in(folder: Path) -> Path:
    return folder / "boteco.sqlite3"


def lock_on(folder: Path) -> filelock.BaseFileLock:
    """A server holds it while it runs. Entering it raises `filelock.Timeout` if another does."""
    return filelock.FileLock(folder / "boteco.lock", blocking=False)
