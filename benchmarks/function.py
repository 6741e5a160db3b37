"""The function beside a bare one, both under functions-framework, on the Firestore emulator."""

import asyncio
import os
import tempfile
import time
from collections import defaultdict
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.report import p95, row
from benchmarks.rounds import mid_game_tables
from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.listener import document_target, listen
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.live.commands import send
from tests.support.processes import ROOT, emulator_suite, free_port, function_server
from tests.support.stacked import operator

BARE, BOTECO = Path(__file__).with_name("bare_function"), ROOT / "functions"
ROUNDS, TABLES, TIMED_TABLES, COLD_STARTS = 3, 50, 4, 3
Samples = dict[str, list[float]]


class Players:
    """Four, who can reach either of two instances."""

    def __init__(self, credentials: list[str], source: Path) -> None:
        self._credentials, self._is_bare, self.unanswered = credentials, source == BARE, 0
        self.ports = free_port(), free_port()
        projects = [replace(EMULATORS, command_url=f"http://127.0.0.1:{p}") for p in self.ports]
        self.backends = [[FirebaseBackend(project) for _ in credentials] for project in projects]

    async def seat(self, tables: int) -> list[str]:
        for backends in self.backends:
            for backend, credential in zip(backends, self._credentials, strict=True):
                await backend.sign_in(credential)
        self._uids = [backend.uid for backend in self.backends[0]]
        codes, self.moves = mid_game_tables(FirestoreStore(operator()), self._uids, tables)
        return codes

    async def move(self, code: str, number: int, instance: int = 0) -> None:
        seat, move = self.moves[number]
        fields = {"table": code} | ({"members": self._uids} if self._is_bare else {"move": move})
        await send(self.backends[instance][seat], "move", fields, self._note_silence)

    def _note_silence(self) -> None:
        self.unanswered += 1


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A deployed function starts from bytecode.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=f"{folder}/bytecode")
        with emulator_suite(folder):
            os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
            asyncio.run(_compare(folder))
        del os.environ["PYTHONPYCACHEPREFIX"]


async def _compare(logs: Path) -> None:
    """The two take turns, so that neither has the benefit of a warmer emulator."""
    credentials = [await FirebaseBackend(EMULATORS).sign_in(None) for _ in range(4)]
    bare, ours = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for _ in range(ROUNDS):
        for samples, source in ((bare, BARE), (ours, BOTECO)):
            for _ in range(COLD_STARTS):
                samples["cold"].append(await _cold_start(credentials, logs, source))
            await _once_warm(samples, credentials, logs, source)
    for copy in ("a warm copy", "no copy", "a stale copy"):
        row(f"A move to a snapshot, {copy}, p50", median(ours[copy]), median(bare[copy]), "ms")
        row(f"A move to a snapshot, {copy}, p95", p95(ours[copy]), p95(bare[copy]), "ms")
    row("Cold start to first answer", median(ours["cold"]), median(bare["cold"]), "s")
    row(f"{TABLES} tables at once", median(ours["rate"]), median(bare["rate"]), "moves/s")
    print(f"Commands resent: {sum(ours['resent'])}, and {sum(bare['resent'])} to the bare function")


async def _cold_start(credentials: list[str], logs: Path, source: Path) -> float:
    players = Players(credentials, source)
    [code] = await players.seat(1)
    started = time.perf_counter()
    with function_server(logs, source=source, port=players.ports[0]):
        await players.move(code, 0)
        return time.perf_counter() - started


async def _once_warm(samples: Samples, credentials: list[str], logs: Path, source: Path) -> None:
    players = Players(credentials, source)
    with (
        function_server(logs, source=source, port=players.ports[0]),
        function_server(logs, source=source, port=players.ports[1]),
    ):
        samples["rate"].append(await _throughput(players, await players.seat(TABLES)))
        in_turn = [number % 2 for number in range(len(players.moves))]
        await _delays(players, *await players.seat(1), in_turn)  # Warms the second instance up.
        for code in await players.seat(TIMED_TABLES):
            samples["a warm copy"] += (await _delays(players, code, [0] * len(in_turn)))[1:]
        for code in await players.seat(TIMED_TABLES):
            samples["a stale copy"] += (await _delays(players, code, in_turn))[2:]
        for code in await players.seat(TABLES):
            samples["no copy"] += await _delays(players, code, [0])
    samples["resent"].append(players.unanswered)


async def _delays(players: Players, code: str, instances: list[int]) -> list[float]:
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


async def _throughput(players: Players, codes: list[str]) -> float:
    """Each move is legal only after the one before, so a lost move would be an error."""

    async def play(code: str) -> None:
        for number in range(len(players.moves)):
            await players.move(code, number)

    started = time.perf_counter()
    await asyncio.gather(*map(play, codes))
    return len(codes) * len(players.moves) / (time.perf_counter() - started)
