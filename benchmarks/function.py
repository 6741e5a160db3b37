"""The function beside a bare one that does one read and one batch of three documents.

Both run under functions-framework, on the Auth and Firestore emulators.
"""

import asyncio
import os
import statistics
import tempfile
import time
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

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
def command(request):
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
TABLES, TIMED_TABLES, COLD_STARTS = 50, 6, 3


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
    with tempfile.TemporaryDirectory() as scratch, emulator_suite(folder := Path(scratch)):
        os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
        (folder / "main.py").write_text(BARE)
        sources = (folder, ROOT / "functions")
        asyncio.run(_measure(folder, folder))  # Warms the emulator's JVM.
        bare, ours = (asyncio.run(_measure(folder, source)) for source in sources)
    for figure, unit in zip(ours, ("s", "ms", "ms", "moves/s"), strict=True):
        row(figure, ours[figure], bare[figure], unit)


async def _measure(folder: Path, source: Path) -> dict[str, float]:
    guests = [FirebaseBackend(EMULATORS) for _ in range(4)]
    credentials, port = [await each.sign_in(None) for each in guests], free_port()
    players = Players(credentials, f"http://127.0.0.1:{port}", is_bare=source == folder)
    codes = await players.seat(COLD_STARTS + TIMED_TABLES + TABLES)
    colds = []
    for _ in range(COLD_STARTS):
        started = time.perf_counter()
        with function_server(folder, source=source, port=port):
            await players.move(codes.pop(), 0)
            colds.append(time.perf_counter() - started)
    with function_server(folder, source=source, port=port):
        players.unanswered = 0
        throughput = await _throughput(players, codes[:TABLES])
        print(f"Commands that had to be resent under load: {players.unanswered}", flush=True)
        delays = [each for code in codes[TABLES:] for each in await _delays(players, code)]
    return {
        "Cold start to first answer": statistics.median(colds),
        "A move to another's snapshot, p50": statistics.median(delays),
        "A move to another's snapshot, p95": statistics.quantiles(delays, n=20)[-1],
        f"{TABLES} tables at once": throughput,
    }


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
