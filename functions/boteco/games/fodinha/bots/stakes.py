"""What the end of a round costs me. Lives are a race, so the others' losses count too."""

from collections.abc import Callable
from functools import cache
from math import comb

from boteco.games.fodinha.bots.reading import Reading
from boteco.games.fodinha.views import Public

Cost = Callable[[tuple[int, ...]], float]
"""From what each player loses, in about lives of mine."""
_SPITE = 0.35
# How often a bid is expected to miss, and how many rounds that expectation counts for.
_MY_MISSES, _THEIR_MISSES, _ROUNDS_ASSUMED = 0.17, 0.35, 8


def race(public: Public, reading: Reading) -> Cost:
    me, lives = reading.me, reading.stakes
    if public.points:
        return lambda lost: lost[me] - _SPITE * (sum(lost) - lost[me]) / (reading.players - 1)

    def misses(seat: int) -> float:
        missed = public.bids_made[seat] - public.bids_hit[seat]
        return (missed + _THEIR_MISSES * _ROUNDS_ASSUMED) / (
            public.bids_made[seat] + _ROUNDS_ASSUMED
        )

    theirs_next = [round(rate / (rate + _MY_MISSES), 2) for rate in map(misses, reading.seats)]

    def chance_to_win(lost: tuple[int, ...]) -> float:
        chance = 1.0
        for player, odds in enumerate(theirs_next):
            if player != me:
                chance *= _outlasts(lives[me] - lost[me], lives[player] - lost[player], odds)
        return chance

    untouched = chance_to_win((0,) * reading.players)
    a_life = untouched - chance_to_win(tuple(int(it == me) for it in range(reading.players)))
    return cache(lambda lost: (untouched - chance_to_win(lost)) / a_life)


@cache
def _outlasts(mine: int, theirs: int, theirs_next: float) -> float:
    """The chance that they run out of lives first, if each life that goes is so likely theirs."""
    if not theirs:
        return bool(mine)
    ways = (comb(theirs - 1 + lost, lost) * (1 - theirs_next) ** lost for lost in range(mine))
    return float(theirs_next**theirs * sum(ways))
