"""Imagining the hidden cards, in ways that explain the bids and plays so far."""

from bisect import bisect_right
from collections.abc import Iterator
from math import exp, log, sqrt
from random import Random

from boteco.games.fodinha.bots.pickers import careful, erratic
from boteco.games.fodinha.bots.reading import Reading

Hands = list[list[int]]

SWAPS_A_DEAL = 20
_SWAPS_TO_SETTLE = 300
_DOUBT = 0.03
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


def _tells(reading: Reading, player: int) -> dict[int, float]:
    """How surprising each card would be in a hand whose owner has played others in its place."""
    shares, tells = reading.habits[player].pickers, dict.fromkeys(reading.unseen, 0.0)
    for _, played, need, best, turn in reading.choices[player]:
        # What a careful player does for a trick depends on the whole hand.
        vague = shares[erratic] + shares[careful] * (need > 0)
        plain = [
            each for each in shares if each is not erratic and (each is not careful or not need)
        ]
        for card in tells:
            pair = sorted([played, card])
            same = (
                it
                for it in plain
                if pair[it(pair, need, best, turn, reading.players, [])] == played
            )
            tells[card] -= log(min(1, _DOUBT + vague * 0.7 + sum(shares[each] for each in same)))
    return tells


class _Walk:
    """A Metropolis walk: swap two hidden cards, and mostly keep swaps that explain more."""

    def __init__(self, reading: Reading, chance: Random) -> None:
        self._reading, self._chance = reading, chance
        stock = chance.sample(reading.unseen, len(reading.unseen))
        hands = [
            [] if player == reading.me else [stock.pop() for _ in range(len(p), reading.hand_size)]
            for player, p in enumerate(reading.choices)
        ]
        self._piles = [*hands, stock]
        self._places = [(n, at) for n, pile in enumerate(self._piles) for at in range(len(pile))]
        self._in_hands = len(self._places) - len(stock)
        # For each pile. A bid's error is counted in its maker's spreads, and the stock has no say.
        silent = dict.fromkeys(reading.unseen, 0.0)
        self._worth, self._tells = [silent] * len(self._piles), [silent] * len(self._piles)
        self._off_by = [0.0] * len(self._piles)
        for player, (habits, bid) in enumerate(zip(reading.habits, reading.bids, strict=True)):
            if bid is not None and player != reading.me:
                spread = habits.spread * sqrt(2 * max(1, reading.hand_size / 4))
                dealt = hands[player] + [each.card for each in reading.choices[player]]
                self._worth[player] = {card: habits.bid_for([card]) / spread for card in silent}
                self._off_by[player] = (habits.bid_for(dealt) - bid) / spread
                self._tells[player] = _tells(reading, player)

    def deals(self) -> Iterator[Hands]:
        self._swap(_SWAPS_TO_SETTLE)
        while True:
            self._swap(SWAPS_A_DEAL)
            hands = [sorted(hand) for hand in self._piles[:-1]]
            hands[self._reading.me] = self._reading.hand
            yield hands

    def _swap(self, times: int) -> None:
        piles, places, off_by, random = self._piles, self._places, self._off_by, self._chance.random
        worth, tells = self._worth, self._tells
        for _ in range(times if self._in_hands else 0):
            a, i = places[int(random() * self._in_hands)]
            b, j = places[int(random() * len(places))]
            if a == b:
                continue
            goes, comes = piles[a][i], piles[b][j]
            off_a = off_by[a] + worth[a][comes] - worth[a][goes]
            off_b = off_by[b] + worth[b][goes] - worth[b][comes]
            worse = off_a * off_a + off_b * off_b - off_by[a] ** 2 - off_by[b] ** 2
            worse += tells[a][comes] - tells[a][goes] + tells[b][goes] - tells[b][comes]
            if worse <= 0 or random() < exp(-worse):
                piles[a][i], piles[b][j], off_by[a], off_by[b] = comes, goes, off_a, off_b
