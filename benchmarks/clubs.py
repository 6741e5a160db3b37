"""Opening an old club beside a young one, and what a club adds to a game's writes."""

import asyncio
import os
import tempfile
import time
from collections import Counter
from contextlib import aclosing, closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median

from pydantic_core import to_json

from benchmarks.report import row
from boteco.clubs import results
from boteco.clubs.model import Club
from boteco.clubs.repository import Versioned, club_writes, game_writes
from boteco.clubs.standings import standings
from boteco.core.codes import new_code
from boteco.storage.firestore import FirestoreStore
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Store
from boteco.tables import repository
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.backends.protocol import Backend
from tests.support.clubs import Regulars
from tests.support.games import NAMES
from tests.support.processes import emulator_suite
from tests.support.stacked import operator

GAMES, GAMES_AN_EVENING, OPENINGS = (5000, 50), 5, 100


def run() -> None:
    bar = Regulars().found(*NAMES[:6])
    bar.store.commits.clear()
    bar.play(*NAMES[:6])
    written = Counter(it.path.partition("/")[0] for commit in bar.store.commits for it in commit)
    print(f"| Six players' totals, and the club | {written['players']} | {written['clubs']} |")
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(SqliteStore(Path(scratch, "boteco.sqlite3"))) as file,
        emulator_suite(Path(scratch)),
    ):
        os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
        asyncio.run(_compare("SQLite", file, [EmbeddedBackend(WatchedStore(file)) for _ in GAMES]))
        hosted: list[Backend] = [FirebaseBackend(EMULATORS) for _ in GAMES]
        asyncio.run(_compare("Firestore", FirestoreStore(operator()), hosted))


async def _compare(name: str, store: Store, members: list[Backend]) -> None:
    for member, games in zip(members, GAMES, strict=True):
        await member.sign_in(None)
        _fill(store, member.uid, games)
    runs = [[await _open(member) for member in members] for _ in range(OPENINGS)]
    for at, (figure, unit) in enumerate((("time", "ms"), ("documents read", ""), ("size", "kB"))):
        old, young = (median(each[at] for each in side) for side in zip(*runs, strict=True))
        row(f"Opening a club of 5,000 games, and of 50, on {name}: {figure}", old, young, unit)
    for member in members:
        await member.close()


async def _open(member: Backend) -> tuple[float, int, float]:
    """As its screen does, up to the drawing."""
    started = time.perf_counter()
    async with aclosing(member.watch_list("clubs")) as lists:
        documents = await anext(lists)
        standings(Club.model_validate(documents[0]), "ever")
        took = time.perf_counter() - started
    return 1000 * took, len(documents), len(to_json(documents)) / 1000


def _fill(store: Store, uid: str, games: int) -> None:
    """Ten real games of six, entered over and over, an evening a week and a season a half-year."""
    rng, people, tables, entered = Random(games), [uid, *NAMES[1:6]], [], []
    bar = Regulars(rng).found(*people, name="Ana")
    club = bar.club
    for _ in range(10):
        bar.play(*people)
        tables.append(repository.load_table(bar.store, bar.code).table)
    for n in range(games):
        ended_at = bar.now + timedelta(weeks=n // GAMES_AN_EVENING, minutes=n % GAMES_AN_EVENING)
        if n and not n % (26 * GAMES_AN_EVENING):
            club = results.next_season(club, ended_at)
        table = replace(tables[n % 10], code=new_code(rng), ended_at=ended_at)
        club, game = results.entered(club, table)
        entered.append((None, game))
    writes = game_writes(store, club, entered) + club_writes(Versioned(club), club)
    for at in range(0, len(writes), 500):
        store.commit(writes[at : at + 500])
