"""The function beside a bare one that does one read and one batch of three documents.

Delays are timed through the Functions emulator. It starts a process for each concurrent request,
so cold starts and load are timed under functions-framework, as in production.
"""

import asyncio
import json
import os
import tempfile
import time
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median, quantiles

from benchmarks.report import row
from benchmarks.rounds import mid_game_tables
from boteco.stores.firestore import FirestoreStore
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.listener import document_target, listen
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.live.commands import send
from tests.support.processes import ROOT, emulator_suite, free_port, function_server
from tests.support.stacked import operator

BARE = """
import firebase_admin
from firebase_functions import https_fn
from google.cloud import firestore
database = firestore.Client(project=firebase_admin.initialize_app().project_id)

@https_fn.on_call()
def bare(request):
    table = database.document("tables", request.data["table"])
    state = table.collection("secret").document("bare")
    step = (state.get().to_dict() or {"step": 0})["step"] + 1
    batch = database.batch()
    batch.set(state, {"step": step})
    batch.set(table, {"step": step, "members": request.data["members"]})
    batch.set(table.collection("hands").document(request.auth.uid), {"cards": [step]})
    batch.commit()
    return {}
"""
ROUNDS, TABLES, TIMED_TABLES, COLD_STARTS = 3, 50, 8, 3


@dataclass
class Samples:
    delays: list[float] = field(default_factory=list)
    colds: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)
    resent: int = 0


class Players:
    def __init__(self, credentials: list[str], url: str, *, is_bare: bool) -> None:
        self._credentials, self._is_bare, self.unanswered = credentials, is_bare, 0
        self.backends = [FirebaseBackend(replace(EMULATORS, command_url=url)) for _ in credentials]

    async def seat(self, tables: int) -> list[str]:
        for backend, credential in zip(self.backends, self._credentials, strict=True):
            await backend.sign_in(credential)
        self._uids = [backend.uid for backend in self.backends]
        codes, self.moves = mid_game_tables(FirestoreStore(operator()), self._uids, tables)
        return codes

    async def move(self, code: str, number: int) -> None:
        seat, move = self.moves[number]
        fields = {"members": self._uids} if self._is_bare else {"move": move}
        await send(self.backends[seat], "move", {"table": code} | fields, self._note_silence)

    def _note_silence(self) -> None:
        self.unanswered += 1


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A deployed function starts from bytecode.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=f"{folder}/bytecode")
        with emulator_suite(folder, "--config", _project_with_both(folder)):
            os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
            asyncio.run(_compare(folder))
        del os.environ["PYTHONPYCACHEPREFIX"]


def _project_with_both(folder: Path) -> Path:
    (folder / "bare").mkdir()
    (folder / "bare" / "main.py").write_text(BARE)
    (folder / "bare" / "requirements.txt").touch()
    (folder / "bare" / "venv").symlink_to(ROOT / "functions" / "venv")
    for name in ("functions", "build", "firestore.rules", "firestore.indexes.json"):
        (folder / name).symlink_to(ROOT / name)
    config = json.loads((ROOT / "firebase.json").read_text())
    config["functions"] = [
        {"source": source, "codebase": source, "runtime": config["functions"]["runtime"]}
        for source in ("functions", "bare")
    ]
    (folder / "firebase.json").write_text(json.dumps(config))
    return folder / "firebase.json"


async def _compare(folder: Path) -> None:
    """The two take turns, so that neither has the benefit of a warmer emulator."""
    credentials = [await FirebaseBackend(EMULATORS).sign_in(None) for _ in range(4)]
    bare, ours = Samples(), Samples()
    for _ in range(ROUNDS):
        await _under_the_framework(bare, credentials, folder, folder / "bare", "bare")
        await _under_the_framework(ours, credentials, folder, ROOT / "functions", "command")
        await _through_the_emulator(bare, credentials, "bare")
        await _through_the_emulator(ours, credentials, "command")
    row("A move to another's snapshot, p50", median(ours.delays), median(bare.delays), "ms")
    row("A move to another's snapshot, p95", _p95(ours.delays), _p95(bare.delays), "ms")
    row("Cold start to first answer", median(ours.colds), median(bare.colds), "s")
    row(f"{TABLES} tables at once", median(ours.rates), median(bare.rates), "moves/s")
    print(f"Commands resent under load: {ours.resent}, and {bare.resent} to the bare function")


async def _under_the_framework(
    samples: Samples, credentials: list[str], logs: Path, source: Path, target: str
) -> None:
    for start in range(COLD_STARTS):
        port, is_last = free_port(), start == COLD_STARTS - 1
        players = Players(credentials, f"http://127.0.0.1:{port}", is_bare=target == "bare")
        first, *codes = await players.seat(1 + TABLES * is_last)
        started = time.perf_counter()
        with function_server(logs, source=source, port=port, target=target):
            await players.move(first, 0)
            samples.colds.append(time.perf_counter() - started)
            if is_last:
                samples.rates.append(await _throughput(players, codes))
                samples.resent += players.unanswered


async def _through_the_emulator(samples: Samples, credentials: list[str], target: str) -> None:
    url = EMULATORS.command_url.replace("command", target)
    players = Players(credentials, url, is_bare=target == "bare")
    warm_up, *codes = await players.seat(1 + TIMED_TABLES)
    await _delays(players, warm_up)
    for code in codes:
        samples.delays += await _delays(players, code)


def _p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


async def _delays(players: Players, code: str) -> list[float]:
    token, delays = await players.backends[0].auth.id_token(), []
    target = document_target(EMULATORS, f"tables/{code}")
    async with aclosing(listen(EMULATORS, token, [target])) as changes:
        await anext(changes), await anext(changes)  # The document, then "caught up".
        for number in range(len(players.moves)):
            started = time.perf_counter()
            moving = asyncio.create_task(players.move(code, number))
            await anext(changes)
            delays.append(1000 * (time.perf_counter() - started))
            await moving
    return delays


async def _throughput(players: Players, codes: list[str]) -> float:
    """Each move is legal only after the one before, so a lost move would be an error."""

    async def play(code: str) -> None:
        for number in range(len(players.moves)):
            await players.move(code, number)

    started = time.perf_counter()
    await asyncio.gather(*map(play, codes))
    return len(codes) * len(players.moves) / (time.perf_counter() - started)
