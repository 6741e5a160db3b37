"""Imagining the hidden cards, in ways that explain the bids and plays so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain
from math import exp
from random import Random

from boteco.bots.fodinha.reading import Reading

Hands = list[list[int]]

SWAPS_A_DEAL = 10
_SWAPS_TO_SETTLE = 100
# In tricks: how far a bid tends to be from what the cards are worth.
_BID_SPREAD = 0.3


def likely_deals(reading: Reading, chance: Random) -> Iterator[Hands]:
    return _blind_deals(reading, chance) if reading.foreheads else _Walk(reading, chance).deals()


def _surprise(off_by: float) -> float:
    return off_by * off_by / (2 * _BID_SPREAD**2)


def _blind_deals(reading: Reading, chance: Random) -> Iterator[Hands]:
    """Those who have bid could see my card."""

    def likelihood(mine: int) -> float:
        cards, surprise = {**reading.foreheads, reading.me: mine}, 0.0
        for player, bid in enumerate(reading.bids):
            if bid is not None:
                to_beat = max(card for other, card in cards.items() if other != player)
                surprise += _surprise(1 - bisect_right(pool, to_beat) / len(pool) - bid)
        return exp(-surprise)

    pool = reading.pool
    weights = [likelihood(card) for card in reading.unseen]
    while True:
        [mine] = chance.choices(reading.unseen, weights)
        yield [[reading.foreheads.get(player, mine)] for player in range(reading.players)]


class _Walk:
    """A Metropolis walk: swap two hidden cards, and mostly keep swaps that fit the bids better."""

    def __init__(self, reading: Reading, chance: Random) -> None:
        self._reading, self._chance = reading, chance
        dealt = sorted(chain(reading.pool, *reading.played))
        self._worth = {
            card: (bisect_left(dealt, card) / len(dealt)) ** (reading.players - 1) for card in dealt
        }
        stock = chance.sample(reading.unseen, len(reading.unseen))
        hands = [
            [] if player == reading.me else [stock.pop() for _ in range(len(p), reading.hand_size)]
            for player, p in enumerate(reading.played)
        ]
        self._piles = [*hands, stock]
        self._places = [(n, at) for n, pile in enumerate(self._piles) for at in range(len(pile))]
        self._in_hands = len(self._places) - len(stock)
        self._off_by = {
            player: sum(self._worth[card] for card in hands[player] + reading.played[player]) - bid
            for player, bid in enumerate(reading.bids)
            if bid is not None
        }

    def deals(self) -> Iterator[Hands]:
        self._swap(_SWAPS_TO_SETTLE)
        while True:
            self._swap(SWAPS_A_DEAL)
            hands = [sorted(hand) for hand in self._piles[:-1]]
            hands[self._reading.me] = self._reading.hand
            yield hands

    def _swap(self, times: int) -> None:
        piles, places, off_by, random = self._piles, self._places, self._off_by, self._chance.random
        for _ in range(times if self._in_hands else 0):
            a, i = places[int(random() * self._in_hands)]
            b, j = places[int(random() * len(places))]
            if a == b:
                continue
            gain = self._worth[piles[b][j]] - self._worth[piles[a][i]]
            moved = {p: off_by[p] + change for p, change in ((a, gain), (b, -gain)) if p in off_by}
            worse = sum([_surprise(off) - _surprise(off_by[p]) for p, off in moved.items()])
            if worse <= 0 or random() < exp(-worse):
                piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
                off_by.update(moved)
