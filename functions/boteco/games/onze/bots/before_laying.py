"""How `sharp` values a hand before its contract is laid.

A *route* is a set of partial melds that could become the contract. Its weight is the odds of
filling its gaps, reduced for the cards that it leaves over. A hand's value is the logarithm of
the sum of those weights, so a second route adds to the best one, unless it needs the same cards.
The routes are found by a beam search of fixed width.
"""

from collections.abc import Iterable
from heapq import nlargest
from itertools import islice
from math import exp, log, prod
from typing import NamedTuple

from boteco.games.cards import JOKER, Card, Cards
from boteco.games.onze.bots.knowledge import Knowledge
from boteco.games.onze.bots.partial_melds import find_partial_melds
from boteco.games.onze.melds import POINTS
from boteco.games.onze.moves import Kind

_BEAM_WIDTH = 40
_BRANCHES = 12
# The odds that a gap is filled soon, for each copy of its card and each joker still to come.
_ODDS_PER_COPY = 0.03
_ODDS_PER_JOKER = 0.008
_ODDS_FROM_NOTHING = 1e-6
# What a card takes off the value: for being in no meld, and for being held as the round ends.
_LEFTOVER_COST = 0.3
_LEFTOVER_COST_PER_POINT = 0.008
_CAUGHT_COST_PER_POINT = 0.15

# A hand is packed into one integer, with four bits to count each card. The top bit of the four is a
# guard: it starts set, and subtracting a card that is not there clears it.
_PACKED_CARD = {card: 1 << 4 * index for index, card in enumerate(POINTS)}
_GUARDS = 8 * sum(_PACKED_CARD.values())


class _Route(NamedTuple):
    weight: float
    cards: int
    """Packed: the cards that one partial meld uses, or that a whole route leaves over."""
    gaps_hash: int
    """A hash of the cards that it lacks."""


class HandValue:
    def __init__(self, hand: Cards, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._leftover_costs = {card: self._leftover_cost(card) for card in hand}
        self._routes = sorted(self._search(hand))
        self._holding_costs = sum(map(self._holding_cost, hand))
        self.value = _total_value(self._routes) - self._holding_costs

    def value_without(self, card: Card) -> float:
        copies = 0b111 * _PACKED_CARD[card]
        value_of_rest = _total_value(route for route in self._routes if route.cards & copies)
        return value_of_rest - self._holding_costs + self._holding_cost(card)

    def _holding_cost(self, card: Card) -> float:
        risk = _CAUGHT_COST_PER_POINT * self._knowledge.danger * POINTS[card]
        return self._leftover_costs[card] + risk

    def _leftover_cost(self, card: Card) -> float:
        if self._knowledge.is_harmless(card):
            return 0
        return _LEFTOVER_COST + _LEFTOVER_COST_PER_POINT * POINTS[card]

    def _search(self, hand: Cards) -> list[_Route]:
        """Adds the runs last, as they have to share the jokers."""
        kinds = sorted(self._knowledge.public.contract, reverse=True)
        partial_melds = {kind: self._weigh_partial_melds(hand, kind) for kind in set(kinds)}
        routes = [_Route(1.0, _GUARDS + _pack_counts(hand), 0)]
        for kind in kinds:
            routes = _add_meld(nlargest(_BEAM_WIDTH, routes), partial_melds[kind])
        return routes

    def _weigh_partial_melds(self, hand: Cards, kind: Kind) -> list[_Route]:
        supply, options = self._knowledge.supply, self._knowledge.public.options
        joker_odds = _ODDS_PER_JOKER * supply[JOKER] if kind == "run" else 0
        odds = {card: _ODDS_PER_COPY * copies + joker_odds for card, copies in supply.items()}
        weighted = [_Route(_ODDS_FROM_NOTHING, 0, _GUARDS)]
        for cards, gaps in find_partial_melds(hand, kind, options.max_run_jokers):
            if probability := min(1, sum([prod(map(odds.__getitem__, gap)) for gap in gaps])):
                saved = exp(sum(map(self._leftover_costs.__getitem__, cards)))
                weighted.append(
                    _Route(probability * saved, _pack_counts(cards), sum(map(_pack_counts, gaps)))
                )
        return sorted(weighted, reverse=True)


def _add_meld(routes: Iterable[_Route], partial_melds: list[_Route]) -> list[_Route]:
    longer = {}
    for weight, left, gaps_hash in routes:
        possible = (meld for meld in partial_melds if (left - meld.cards) & _GUARDS == _GUARDS)
        for factor, cards, gaps in islice(possible, _BRANCHES):
            longer[left - cards, gaps_hash + gaps] = weight * factor
    return [_Route(weight, *rest) for rest, weight in longer.items()]


def _total_value(lightest_first: Iterable[_Route]) -> float:
    heaviest = {route.gaps_hash: route.weight for route in lightest_first}
    return log(sum(heaviest.values()) or _ODDS_FROM_NOTHING**3)


def _pack_counts(cards: Cards) -> int:
    return sum(map(_PACKED_CARD.__getitem__, cards))
