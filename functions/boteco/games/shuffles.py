"""The only source of randomness in the rules: random at a table, and recorded in a replay."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

from boteco.core.errors import Malformed
from boteco.games.cards import Card, Cards

Shuffle = Callable[[Cards], Cards]
"""Takes sorted cards, and returns them shuffled with the top card first."""


class RandomShuffles:
    """Shuffles at random, and keeps each order in `drawn` for the game's record."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.drawn: list[Cards] = []

    def __call__(self, cards: Cards) -> Cards:
        pack = list(cards)
        self._rng.shuffle(pack)
        self.drawn.append(tuple(pack))
        return self.drawn[-1]


class RecordedShuffles:
    """Uses one entry for each shuffle: its cards go on top, and the rest stay sorted below."""

    def __init__(self, entries: Iterable[Sequence[Card]]) -> None:
        self._entries = iter(entries)

    def __call__(self, cards: Cards) -> Cards:
        top = tuple(next(self._entries, ()))
        if missing := Counter(top) - Counter(cards):
            raise Malformed(
                "bad_record", f"A shuffle names cards that the pack lacks: {' '.join(missing)}."
            )
        rest = Counter(cards) - Counter(top)
        return top + tuple(rest.elements())
