"""The Cloud Function's latency and throughput, under functions-framework on the emulators."""

import asyncio
import os
import tempfile
import time
from collections import defaultdict
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import p95, print_row
from boteco.core.codes import new_code
from boteco.core.models import Json
from boteco.storage.firestore import FirestoreStore
from boteco.tables import repository
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.listener import document_target, listen
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.faults import send
from tests.support.processes import emulator_suite, free_port, function_server
from tests.support.stacked import operator
from tests.support.tables import TableFixture, load_table

ROUNDS, TABLES, TIMED_TABLES, COLD_STARTS = 3, 50, 4, 3
Samples = dict[str, list[float]]


class Players:
    """Four players, who can reach either of two instances of the function."""

    def __init__(self, credentials: list[str]) -> None:
        self._credentials = credentials
        self.ports = free_port(), free_port()
        projects = [replace(EMULATORS, command_url=f"http://127.0.0.1:{p}") for p in self.ports]
        self.backends = [[FirebaseBackend(project) for _ in credentials] for project in projects]

    async def create_tables(self, tables: int) -> list[str]:
        for backends in self.backends:
            for backend, credential in zip(backends, self._credentials, strict=True):
                await backend.sign_in(credential)
        uids = [backend.uid for backend in self.backends[0]]
        codes, self.moves = _store_mid_game_tables(uids, tables)
        return codes

    async def move(self, code: str, number: int, instance: int = 0) -> None:
        seat, move = self.moves[number]
        fields = {"table": code, "move": move}
        await send(self.backends[instance][seat], "move", fields)


def _store_mid_game_tables(uids: list[str], count: int) -> tuple[list[str], list[tuple[int, Json]]]:
    """Stores copies of one Fodinha table, at the first bid of a round of six cards.

    Returns their codes, and the seats and moves that finish the round.
    """
    fixture = TableFixture(Random(0)).open(*uids, seats=4, options={"lives": 10})
    while fixture.table["public"]["hand_size"] < 6:
        fixture.step()
    table = load_table(fixture.store, fixture.code)
    moves = []
    while fixture.table["public"]["phase"] != "deal":
        moves.append((fixture.table["public"]["turn"][0], fixture.bot_move()))
        fixture.step()
    store, codes = FirestoreStore(operator()), [new_code(Random()) for _ in range(count)]
    for code in codes:
        store.commit(repository.creation_writes(replace(table, code=code, creation_receipts=())))
    return codes, moves


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A deployed function starts from bytecode.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=f"{folder}/bytecode")
        with emulator_suite(folder):
            os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
            asyncio.run(_measure(folder))
        del os.environ["PYTHONPYCACHEPREFIX"]


async def _measure(logs: Path) -> None:
    credentials = [await FirebaseBackend(EMULATORS).sign_in(None) for _ in range(4)]
    samples: Samples = defaultdict(list)
    for _ in range(ROUNDS):
        for _ in range(COLD_STARTS):
            samples["cold"].append(await _time_cold_start(credentials, logs))
        await _measure_warm(samples, credentials, logs)
    for cache in ("cached", "not cached", "cached but stale"):
        delays = f"{median(samples[cache]):.0f} and {p95(samples[cache]):.0f} ms"
        print_row(f"A move to a snapshot, p50 and p95, with the table {cache}", delays)
    print_row("A cold start to the first answer", f"{median(samples['cold']):.2f} s")
    print_row(f"{TABLES} four-player tables at once", f"{median(samples['rate']):.0f} moves/s")


async def _time_cold_start(credentials: list[str], logs: Path) -> float:
    players = Players(credentials)
    [code] = await players.create_tables(1)
    started = time.perf_counter()
    with function_server(logs, port=players.ports[0]):
        await players.move(code, 0)
        return time.perf_counter() - started


async def _measure_warm(samples: Samples, credentials: list[str], logs: Path) -> None:
    players = Players(credentials)
    with (
        function_server(logs, port=players.ports[0]),
        function_server(logs, port=players.ports[1]),
    ):
        samples["rate"].append(
            await _measure_throughput(players, await players.create_tables(TABLES))
        )
        alternating = [number % 2 for number in range(len(players.moves))]
        [warm_up] = await players.create_tables(1)
        await _time_moves(players, warm_up, alternating)
        for code in await players.create_tables(TIMED_TABLES):
            samples["cached"] += (await _time_moves(players, code, [0] * len(alternating)))[1:]
        for code in await players.create_tables(TIMED_TABLES):
            samples["cached but stale"] += (await _time_moves(players, code, alternating))[2:]
        for code in await players.create_tables(TABLES):
            samples["not cached"] += await _time_moves(players, code, [0])


async def _time_moves(players: Players, code: str, instances: list[int]) -> list[float]:
    token, delays = await players.backends[0][0].auth.id_token(), []
    target = document_target(EMULATORS, f"tables/{code}")
    async with aclosing(listen(EMULATORS, token, [target])) as changes:
        await anext(changes), await anext(changes)  # The document, then "caught up".
        for number, instance in enumerate(instances):
            started = time.perf_counter()
            moving = asyncio.create_task(players.move(code, number, instance))
            await anext(changes)
            delays.append(1000 * (time.perf_counter() - started))
            await moving, await anext(changes)
    return delays


async def _measure_throughput(players: Players, codes: list[str]) -> float:
    """Each move is legal only after the one before, so a lost move would be an error."""

    async def play(code: str) -> None:
        for number in range(len(players.moves)):
            await players.move(code, number)

    started = time.perf_counter()
    await asyncio.gather(*map(play, codes))
    return len(codes) * len(players.moves) / (time.perf_counter() - started)
