"""The peak memory and the time of `boteco-admin backup` and `restore`, at ten times the size."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from benchmarks import print_row
from boteco.core.codes import new_code
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Write
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.cli.data_folder import database_in
from tests.support.games import NAMES
from tests.support.processes import emulator_suite
from tests.support.stores import everything
from tests.support.tables import TableFixture

SQLITE_GAMES = (1_000, 10_000)
# The emulator keeps every document in memory, and takes minutes over more than this.
FIRESTORE_GAMES = (100, 1_000)
_ADMIN = [sys.executable, "-c", "from boteco_admin.cli import main; main()"]


def run() -> None:
    print_row("Store", "Games", "Documents", "File", "Backup", "Restore")
    on_sqlite()
    with TemporaryDirectory() as folder, emulator_suite(Path(folder)):
        on_firestore()


def on_sqlite() -> None:
    for games, file in _backups(SQLITE_GAMES):
        _measure("SQLite", games, file, "--data", str(file.with_name("restored")))


def on_firestore() -> None:
    os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
    for games, file in _backups(FIRESTORE_GAMES):
        _measure("The Firestore emulator", games, file, "--project", f"demo-backup-{games}")


def _measure(store: str, games: int, file: Path, *installation: str) -> None:
    restored, restore = _run_admin(*installation, "restore", str(file))
    saved, backup = _run_admin(*installation, "backup", str(file))
    assert saved["documents"] == restored["documents"] and saved["tables"] == games
    size = f"{saved['bytes'] / 1e6:.1f} MB"
    print_row(store, f"{games:,}", f"{saved['documents']:,}", size, backup, restore)


def _backups(sizes: tuple[int, ...]) -> Iterator[tuple[int, Path]]:
    """Yields a backup of each size. One four-person Fodinha game is cloned under new codes."""
    rng = Random(0)
    fixture = TableFixture(rng).open(*NAMES[:4], seats=4).finish()
    game = {path: text for path, text in everything(fixture.store).items() if fixture.code in path}
    for games in sizes:
        with TemporaryDirectory() as name:
            with closing(SqliteStore(database_in(Path(name)))) as store:
                for _ in range(games):
                    store.commit(_clone(game, fixture.code, new_code(rng)))
            _run_admin("--data", name, "backup", str(file := Path(name) / "backup.jsonl.gz"))
            yield games, file


def _clone(game: dict[str, str], code: str, new: str) -> list[Write]:
    return [
        Write(path.replace(code, new), json.loads(text.replace(code, new)))
        for path, text in game.items()
    ]


def _run_admin(*arguments: str) -> tuple[dict[str, int], str]:
    """Memory is sampled, as on Linux the peak that a child reports starts at its parent's."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen([*_ADMIN, *arguments, "--json"], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            time.sleep(0.02)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
        answer = json.load(process.stdout)
    return answer, f"{peak / 1e6:.0f} MB, {time.perf_counter() - started:.0f} s"
