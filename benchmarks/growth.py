"""What must not grow with the size of a deck, or with the number of tables."""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from benchmarks.report import row
from boteco.core.codes import new_code
from boteco.games.roti import moves
from boteco.games.roti.deck import built_in
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore
from boteco.tables import repository
from tests.support.tables import Bar

DRAW = {"type": "draw"}


def run() -> None:
    large, small = _party(2000), _party(200)
    for op, fields in (("move", {"move": DRAW}), ("chat", {"text": "Hello"})):

        def send(bar: Bar, op: str = op, fields: dict = fields) -> None:
            bar.wait(5)
            bar.send("Ana", op, **fields)

        row(f"Rôti `{op}`, 2,000 cards beside 200", *_in_turns(send, large, small), "ms")
    large.service = TableService(large.store)
    with patch.object(moves, "deck_from", wraps=moves.deck_from) as parse:
        large.send("Ana", "move", move=DRAW)
    print(f"| Parses of the deck on a cold instance | {parse.call_count} |")

    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(_store(Path(scratch, "many"), 10_000)) as many,
        closing(_store(Path(scratch, "few"), 1000)) as few,
    ):
        times = _in_turns(lambda store: store.tables_of("Ana", 100), many, few)
        row("One user's 20 tables among 10,000, beside 1,000", *times, "ms")

    bar = Bar().open("Ana")
    for _ in range(100):
        bar.open("Ana", "Bia", seats=2, options={"lives": 1}).finish()
    home, bar.loads = len(bar.store.tables_of("Ana", 100, open_only=True)), 0
    bar.ask("Ana", "history")
    row(
        "Reads to open Home with 1 open table and 100 finished, beside History", home, bar.loads, ""
    )


def _in_turns(work: Callable, *sides: object) -> list[float]:
    def timed(side: object) -> float:
        started = time.perf_counter()
        work(side)
        return 1000 * (time.perf_counter() - started)

    runs = [[timed(side) for side in sides] for _ in range(150)]
    return [median(times) for times in zip(*runs, strict=True)]


def _party(size: int) -> Bar:
    known = built_in("comptoir").cards
    cards = [
        {"type": card.type, "content": f"{card.content} {n}"}
        for n, card in enumerate(known[n % len(known)] for n in range(size))
    ]
    return Bar().open(
        "Ana", "Bia", "Caio", game="roti", seats=3, options={"deck": {"cards": cards}}
    )


def _store(file: Path, tables: int) -> SqliteStore:
    store, rng, writes = SqliteStore(file), Random(0), []
    for people, count in ((("Ana", "Bia"), 20), (("Caio", "Duda"), tables - 20)):
        bar = Bar().open(*people, seats=2, options={"lives": 1}).finish()
        table, _ = repository.load_table(bar.store, bar.code)
        for _ in range(count):
            writes += repository.creation_writes(
                replace(table, code=new_code(rng), creation_receipts=())
            )
    store.commit(writes)
    return store
