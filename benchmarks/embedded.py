"""The service on SQLite: many tables at once, and a long game."""

import asyncio
import statistics
import tempfile
import time
import tracemalloc
from contextlib import closing
from pathlib import Path
from random import Random

from pydantic_core import to_json

from benchmarks.report import row
from benchmarks.rounds import mid_game_tables
from boteco.stores.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.live.commands import send
from tests.support.games import NAMES
from tests.support.tables import Bar

_AROUND = 8


def run() -> None:
    many, few = (asyncio.run(_tables_at_once(count)) for count in (200, 20))
    row("200 tables beside 20, time", many[0], few[0], "s")
    row("200 tables beside 20, peak memory over the first three moves", many[1], few[1], "MB")
    games = [_long_game() for _ in range(3)]
    for figure, unit in enumerate(("ms", "bytes written")):
        late, early = (
            statistics.median(
                m[figure] for game in games for m in game[at - _AROUND : at + _AROUND]
            )
            for at in (1000, 10)
        )
        row("The 1,000th move beside the 10th", late, early, unit)


async def _tables_at_once(count: int) -> tuple[float, float]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(SqliteStore(Path(scratch, "bench"))) as file,
    ):
        players = [EmbeddedBackend(WatchedStore(file)) for _ in range(4)]
        for player in players:
            await player.sign_in(None)
        codes, moves = mid_game_tables(file, [player.uid for player in players], count)

        async def play(code: str, part: slice) -> None:
            for seat, move in moves[part]:
                await send(players[seat], "move", {"table": code, "move": move})

        tracemalloc.start()
        await asyncio.gather(*(play(code, slice(3)) for code in codes))
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        started = time.perf_counter()
        await asyncio.gather(*(play(code, slice(3, None)) for code in codes))
        return time.perf_counter() - started, peak


def _long_game() -> list[tuple[float, int]]:
    bar = Bar(Random(1)).open(*NAMES[:6], seats=6, options={"lives": 10})
    moves = []
    while len(moves) < 1000 + _AROUND:
        uid, move = bar.on_turn, bar.sound_move()
        started = time.perf_counter()
        bar.send(uid, "move", move=move)
        took = 1000 * (time.perf_counter() - started)
        moves.append((took, sum(len(to_json(write.data)) for write in bar.store.commits[-1])))
    return moves
