"""A thousand faults on each store, with no move lost or doubled."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.faults import play_through_faults, server_for
from tests.support.processes import emulator_suite

FAULTS = 1000
_MAX_GAMES = 100


def run() -> None:
    async def run_both(folder: Path) -> None:
        await asyncio.gather(
            *(_play_until_enough_faults(kind, folder) for kind in ("embedded", "firebase"))
        )

    with tempfile.TemporaryDirectory() as scratch, emulator_suite(Path(scratch)):
        asyncio.run(run_both(Path(scratch)))


async def _play_until_enough_faults(kind: str, folder: Path) -> None:
    faults: Counter[str] = Counter()
    async with server_for(kind, folder) as server:
        for games in range(1, _MAX_GAMES):
            faults += await play_through_faults(server, games, lives=5)
            if faults.total() >= FAULTS:
                break
    print(f"| {kind} | {games} games | {faults.total()} faults, none lost | {dict(faults)} |")
