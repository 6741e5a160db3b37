"""How near a hand is to its contract."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import nsmallest

from boteco.games.cards import JOKER, Card, Cards, without
from boteco.games.onze.contracts import SHAPES
from boteco.games.onze.moves import Kind

_SHAPES = {
    kind: [(shape, frozenset(shape)) for shape in shapes if JOKER not in shape]
    for kind, shapes in SHAPES.items()
}
_SHAPES_TRIED = 4


@dataclass(frozen=True)
class Plan:
    missing: int
    spare: Cards
    """The cards that it has no use for."""
    wanted: frozenset[Card]


@lru_cache(maxsize=4096)
def nearest_plans(hand: Cards, contract: tuple[Kind, ...], max_run_jokers: int) -> tuple[Plan, ...]:
    """The plans that miss the fewest cards, among those made of the most promising melds."""
    plans = list(_plans(hand, contract, max_run_jokers))
    fewest = min(plan.missing for plan in plans)
    return tuple(plan for plan in plans if plan.missing == fewest)


def _plans(hand: Cards, kinds: tuple[Kind, ...], max_run_jokers: int) -> Iterator[Plan]:
    if not kinds:
        yield Plan(0, hand, frozenset())
        return
    held = set(hand)
    for shape, cards in nsmallest(_SHAPES_TRIED, _SHAPES[kinds[0]], key=lambda s: len(s[1] - held)):
        gaps = cards - held
        wild = min(len(gaps), hand.count(JOKER), max_run_jokers) if kinds[0] == "run" else 0
        rest = without(hand, [*(card for card in shape if card in held), *[JOKER] * wild])
        wanted = gaps | {JOKER} if kinds[0] == "run" and wild < max_run_jokers else gaps
        for plan in _plans(rest, kinds[1:], max_run_jokers):
            short = len(gaps) - wild
            yield Plan(plan.missing + short, plan.spare, plan.wanted | (wanted if short else set()))
