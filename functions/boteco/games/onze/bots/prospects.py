"""How promising a hand is before its contract is laid.

Each way to the contract has a weight: the odds of filling its gaps, less the cost of the cards that
it leaves over. A hand is worth the logarithm of their sum, so a second way counts as well as the
best, unless it waits for the same cards. The search is a beam, of a fixed width.
"""

from collections.abc import Iterable
from heapq import nlargest
from itertools import islice
from math import exp, log, prod
from typing import NamedTuple

from boteco.games.cards import JOKER, Card, Cards
from boteco.games.onze.bots.reading import Reading
from boteco.games.onze.bots.starts import starts_in
from boteco.games.onze.melds import POINTS
from boteco.games.onze.moves import Kind

_BEAM = 40
_BRANCHES = 12
# The odds that a gap is filled soon, for each copy of its card and each joker still to come.
_ODDS_A_COPY = 0.03
_ODDS_A_JOKER = 0.008
_ODDS_FROM_NOTHING = 1e-6
# What a card takes off the worth: for being in no meld, and for being held as the round ends.
_LEFT_OVER = 0.3
_LEFT_OVER_A_POINT = 0.008
_CAUGHT_A_POINT = 0.15

# A hand is one integer, with four bits to count each card. The top bit of the four is kept set, so
# taking away a card that is not there clears it.
_ONE = {card: 1 << 4 * place for place, card in enumerate(POINTS)}
_GUARDS = 8 * sum(_ONE.values())


class _Way(NamedTuple):
    weight: float
    cards: int
    """Those that a meld uses, or that a whole way leaves over."""
    awaits: int
    """A fingerprint of the gaps."""


class Prospects:
    def __init__(self, hand: Cards, reading: Reading) -> None:
        self._reading = reading
        self._cost = {card: self._cost_left_over(card) for card in hand}
        self._ways = sorted(self._search(hand))
        self._burdens = sum(map(self._burden, hand))
        self.worth = _worth_of(self._ways) - self._burdens

    def worth_without(self, card: Card) -> float:
        copies = 7 * _ONE[card]
        sparing = _worth_of(way for way in self._ways if way.cards & copies)
        return sparing - self._burdens + self._burden(card)

    def _burden(self, card: Card) -> float:
        return self._cost[card] + _CAUGHT_A_POINT * self._reading.danger * POINTS[card]

    def _cost_left_over(self, card: Card) -> float:
        return 0 if self._reading.is_free(card) else _LEFT_OVER + _LEFT_OVER_A_POINT * POINTS[card]

    def _search(self, hand: Cards) -> list[_Way]:
        """Runs come last, to share out the jokers."""
        kinds = sorted(self._reading.public.contract, reverse=True)
        starts = {kind: self._weighted_starts(hand, kind) for kind in set(kinds)}
        ways = [_Way(1.0, _GUARDS + _counted(hand), 0)]
        for kind in kinds:
            ways = _with_a_meld(nlargest(_BEAM, ways), starts[kind])
        return ways

    def _weighted_starts(self, hand: Cards, kind: Kind) -> list[_Way]:
        supply = self._reading.supply
        wild = _ODDS_A_JOKER * supply[JOKER] if kind == "run" else 0
        odds = {card: _ODDS_A_COPY * copies + wild for card, copies in supply.items()}.__getitem__
        weighted = [_Way(_ODDS_FROM_NOTHING, 0, _GUARDS)]
        for cards, gaps in starts_in(hand, kind, self._reading.public.options.max_run_jokers):
            if chance := min(1, sum([prod(map(odds, gap)) for gap in gaps])):
                saved = exp(sum(map(self._cost.__getitem__, cards)))
                weighted.append(_Way(chance * saved, _counted(cards), sum(map(_counted, gaps))))
        return sorted(weighted, reverse=True)


def _with_a_meld(ways: Iterable[_Way], starts: list[_Way]) -> list[_Way]:
    longer = {}
    for weight, left, awaits in ways:
        possible = (start for start in starts if (left - start.cards) & _GUARDS == _GUARDS)
        for factor, cards, gaps in islice(possible, _BRANCHES):
            longer[left - cards, awaits + gaps] = weight * factor
    return [_Way(weight, *rest) for rest, weight in longer.items()]


def _worth_of(lightest_first: Iterable[_Way]) -> float:
    heaviest = {way.awaits: way.weight for way in lightest_first}
    return log(sum(heaviest.values()) or _ODDS_FROM_NOTHING**3)


def _counted(cards: Cards) -> int:
    return sum(map(_ONE.__getitem__, cards))
