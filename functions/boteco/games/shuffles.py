"""The two sources of a pack's order: chance at a table, and a record in a replay."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

from boteco.core.errors import Malformed
from boteco.games.cards import Card, Cards

Shuffle = Callable[[Cards], Cards]
"""Takes cards in plain order and returns them top first."""


class RandomShuffles:
    """Shuffles by chance, and remembers each order for the log."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.drawn: list[Cards] = []

    def __call__(self, cards: Cards) -> Cards:
        pack = list(cards)
        self._rng.shuffle(pack)
        self.drawn.append(tuple(pack))
        return self.drawn[-1]


class RecordedShuffles:
    """Puts each entry's cards on top, and the others after them in plain order."""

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
