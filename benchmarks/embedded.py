"""The service on SQLite: many tables at once, and a long game."""

import asyncio
import tempfile
import time
import tracemalloc
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from pydantic_core import to_json

from benchmarks.report import row
from benchmarks.rounds import mid_game_tables
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.live.commands import send
from boteco_client.server import collect_garbage_less_often
from tests.support.games import NAMES
from tests.support.tables import Bar

_AROUND = 8
Cost = tuple[float, int]


def run() -> None:
    """The two sides of each ratio take turns, as a shared machine's speed drifts."""
    collect_garbage_less_often()
    runs = [(count, *asyncio.run(_tables_at_once(count))) for count in (20, 20, 200, 20, 20) * 3]
    for figure, name, unit in ((1, "time", "s"), (2, "peak memory", "MB")):
        many, few = (median(r[figure] for r in runs if r[0] == count) for count in (200, 20))
        row(f"200 tables beside 20, {name}", many, few, unit)
    pairs = [pair for _ in range(3) for pair in _late_and_early_moves()]
    for figure, unit in enumerate(("ms", "bytes written")):
        late, early = (median(pair[side][figure] for pair in pairs) for side in (0, 1))
        row("The 1,000th move beside the 10th", late, early, unit)


async def _tables_at_once(count: int) -> tuple[float, float]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(SqliteStore(Path(scratch, "bench"))) as file,
    ):
        store = WatchedStore(file)
        players = [EmbeddedBackend(store) for _ in range(4)]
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


def _late_and_early_moves() -> list[tuple[Cost, Cost]]:
    late, early = (
        Bar(Random(1)).open(*NAMES[:6], seats=6, options={"lives": 10}) for _ in range(2)
    )
    for bar, middle in ((late, 1000), (early, 10)):
        for _ in range(middle - _AROUND):
            bar.step()
    return [(_cost_of_a_move(late), _cost_of_a_move(early)) for _ in range(2 * _AROUND)]


def _cost_of_a_move(bar: Bar) -> Cost:
    uid, move = bar.on_turn, bar.sound_move()
    started = time.perf_counter()
    bar.send(uid, "move", move=move)
    took = 1000 * (time.perf_counter() - started)
    return took, sum(len(to_json(write.data)) for write in bar.store.commits[-1])
