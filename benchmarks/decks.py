"""Loading a deck costs in proportion to its size."""

import json
from timeit import repeat

from benchmarks.report import row
from boteco.games.roti.deck import built_in, read_deck


def run() -> None:
    row("A 1,400-card deck beside a 140-card one", _milliseconds(1400), _milliseconds(140), "ms")


def _milliseconds(size: int) -> float:
    texts = [card.content for card in built_in("comptoir").cards]
    cards = [{"type": "action", "content": f"{texts[n % len(texts)]} {n}"} for n in range(size)]
    raw = json.dumps({"cards": cards}, ensure_ascii=False).encode()
    return 1000 * min(repeat(lambda: read_deck(raw), number=1, repeat=30))
