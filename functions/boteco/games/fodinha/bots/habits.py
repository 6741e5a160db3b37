"""How each rival bids and plays, learnt from past rounds, whose every card has been seen."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp, sqrt
from typing import NamedTuple

from boteco.games.cards import SUITS
from boteco.games.fodinha.bots.pickers import Picker, blunt, careful, eager, erratic, thrifty
from boteco.games.fodinha.bots.rounds import gone_over
from boteco.games.fodinha.moves import Options
from boteco.games.fodinha.tricks import PACK, WEAKEST_FIRST, strength
from boteco.games.fodinha.views import PastRound

_PICKERS: dict[Picker, float] = {careful: 3, thrifty: 2, eager: 1, blunt: 1}
"""With how likely each is before a card has been seen."""
_SLIP = 0.15
# A way of bidding is what it takes each rank to be worth. Most count only the top few.
_COUNTS = ((1,), (1, 0.5), (1, 1), (1, 0.7, 0.3), (1, 0.9, 0.5, 0.2), (1, 1, 1), (1, 1, 1, 0.5))
_OPTIMISMS = (1, 0.75, 1.25)
_FIRST_GUESS = (5, 1, 1, *[0.7] * len(_COUNTS))
# In tricks: how far a bid tends to be from what its maker takes the cards to be worth.
_SPREAD = 0.33
_RANKS = len(WEAKEST_FIRST) + 1


class Habits(NamedTuple):
    worth: list[float]
    """In tricks, by rank: a strength over four."""
    spread: float
    pickers: dict[Picker, float]
    """Each one's share of their play."""

    def bid_for(self, hand: Sequence[int]) -> float:
        return sum([self.worth[card // len(SUITS)] for card in hand])


class _Evidence(NamedTuple):
    errors: list[float]
    """Of each way of bidding, squared."""
    misses: list[int]
    """Of each picker."""
    choices: int


def habits_of(seat: int, past: Sequence[PastRound], options: Options, players: int) -> Habits:
    seen = [found[seat] for each in past if seat in (found := _evidence(each, options))]
    errors = [sum(each.errors[at] for each in seen) for at in range(len(_FIRST_GUESS))]
    ways = _shares(_FIRST_GUESS, [each / (2 * 0.4**2) for each in errors])
    by_rank = zip(*_ways_of_bidding(players), strict=True)
    worth = [sum(map(float.__mul__, ways, rank)) for rank in by_rank]
    spread = max(_SPREAD - 0.03, sqrt((3 * _SPREAD**2 + min(errors)) / (3 + len(seen))))
    misses = [sum(each.misses[at] for each in seen) for at in range(len(_PICKERS))]
    slips = min(1, 1.5 * (min(misses) + 3 * _SLIP) / (3 + sum(each.choices for each in seen)))
    shares = _shares([*_PICKERS.values()], [1.5 * each for each in misses])
    pickers = {picker: share * (1 - slips) for picker, share in zip(_PICKERS, shares, strict=True)}
    return Habits(worth, spread, pickers | {erratic: slips})


def _shares(priors: Sequence[float], surprises: Sequence[float]) -> list[float]:
    least = min(surprises)
    weights = [prior * exp(least - each) for prior, each in zip(priors, surprises, strict=True)]
    return [each / sum(weights) for each in weights]


@cache
def _ways_of_bidding(players: int) -> list[list[float]]:
    below = [max(0, rank * 0.9 * len(SUITS) - 0.3) / (len(PACK) - 2) for rank in range(_RANKS)]
    below[-1] = 0.96
    by_odds = [[min(1.0, each * share ** (players - 1)) for share in below] for each in _OPTIMISMS]
    return by_odds + [[0.0] * (_RANKS - len(top)) + [*map(float, top[::-1])] for top in _COUNTS]


@lru_cache(maxsize=256)
def _evidence(seen: PastRound, options: Options) -> dict[int, _Evidence]:
    seats = [seat for seat, bid in enumerate(seen.bids) if bid is not None]
    if options.blind_one and len(seen.played) == len(seats):
        return {}
    choices, _ = gone_over(seen, seats, options)
    pool = sorted(strength(card, seen.vira, options.ties) for card in PACK if card != seen.vira)
    hands = {seat: sorted(it.card for it in choices if it.seat == seat) for seat in seats}
    errors = {
        seat: [
            (sum(way[card // len(SUITS)] for card in hand) - (seen.bids[seat] or 0)) ** 2
            / max(1, len(hand) / 4)
            for way in _ways_of_bidding(len(seats))
        ]
        for seat, hand in hands.items()
    }
    misses = {seat: [0] * len(_PICKERS) for seat in seats}
    for seat, card, *faced in choices[: -len(seats)]:
        hand, (need, best, turn) = hands[seat], faced
        for at, picker in enumerate(_PICKERS):
            misses[seat][at] += hand[picker(hand, need, best, turn, len(seats), pool)] != card
        hand.remove(card)
        pool.remove(card)
    chosen = len(choices) // len(seats) - 1
    return {seat: _Evidence(errors[seat], misses[seat], chosen) for seat in seats}
