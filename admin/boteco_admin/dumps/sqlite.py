"""Reading all of a SQLite file, and making one from a backup."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory

from boteco.migrations import upgrade_batch
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore, read_all
from boteco.storage.store import Write
from boteco_admin.dumps.entries import Entry, batches
from boteco_admin.dumps.file import Backup
from boteco_admin.progress import track

_UPGRADES_PER_BATCH = 100


def read_entries(file: Path) -> Iterator[Entry]:
    return starmap(Entry.from_sqlite, read_all(file))


def build_database(file: Path, backup: Backup) -> None:
    """Makes a new file that holds the backup in today's format."""
    with closing(SqliteStore(file)) as store:
        entries = track(backup.entries(), "Documents unpacked", backup.contents.documents)
        for batch in batches(entries):
            store.commit([Write(entry.path, entry.data) for entry in batch])
        if backup.contents.needs_upgrade:
            upgrade = partial(upgrade_batch, TableService(store).context, _UPGRADES_PER_BATCH)
            for _ in track(iter(upgrade, False), "Batches upgraded"):
                pass


@contextmanager
def temporary_database(backup: Backup) -> Iterator[Path]:
    with TemporaryDirectory(prefix="boteco-") as folder:
        build_database(file := Path(folder) / "backup.sqlite3", backup)
        yield file


def replace_database(file: Path, backup: Backup) -> None:
    """The new file is made beside the old one, which may be damaged, and takes its place whole."""
    new = file.with_name(f"{file.name}.partial")
    try:
        _delete(new)  # An interrupted restore may have left it.
        build_database(new, backup)
        _delete_logs(file)  # SQLite would apply the old file's log to the new one.
        new.replace(file)
    finally:
        _delete(new)


def _delete(file: Path) -> None:
    _delete_logs(file)
    file.unlink(missing_ok=True)


def _delete_logs(file: Path) -> None:
    for suffix in ("wal", "shm", "journal"):
        file.with_name(f"{file.name}-{suffix}").unlink(missing_ok=True)
