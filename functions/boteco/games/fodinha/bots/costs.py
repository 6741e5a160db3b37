"""What the outcome of a round costs the bot. The last one alive wins, so rivals' losses count."""

from collections.abc import Callable
from functools import cache
from math import comb

from boteco.games.fodinha.bots.knowledge import Knowledge
from boteco.games.fodinha.views import Public
from boteco.games.seats import with_seat

CostFunction = Callable[[tuple[int, ...]], float]
"""Takes what each player loses, and returns the cost in the bot's own lives or points."""

_RIVAL_POINT_WEIGHT = 0.35
# How often a bid is expected to miss, and how many rounds of evidence that expectation equals.
_OWN_MISS_RATE, _RIVAL_MISS_RATE, _PRIOR_ROUNDS = 0.17, 0.35, 8


def round_cost(public: Public, knowledge: Knowledge) -> CostFunction:
    me, lives = knowledge.me, knowledge.max_losses
    if public.points:
        return lambda lost: (
            lost[me] - _RIVAL_POINT_WEIGHT * (sum(lost) - lost[me]) / (knowledge.players - 1)
        )

    def miss_rate(seat: int) -> float:
        made, hit = public.bids_made[seat], public.bids_hit[seat]
        return (made - hit + _RIVAL_MISS_RATE * _PRIOR_ROUNDS) / (made + _PRIOR_ROUNDS)

    # For each rival, how likely it is that they lose a life before the bot does.
    rival_loses_next = [
        round(rate / (rate + _OWN_MISS_RATE), 2) for rate in map(miss_rate, knowledge.seats)
    ]

    def win_probability(lost: tuple[int, ...]) -> float:
        probability = 1.0
        for player, odds in enumerate(rival_loses_next):
            if player != me:
                mine, theirs = lives[me] - lost[me], lives[player] - lost[player]
                probability *= _outlast_probability(mine, theirs, odds)
        return probability

    no_losses = (0,) * knowledge.players
    baseline = win_probability(no_losses)
    life_value = baseline - win_probability(with_seat(no_losses, me, 1))
    return cache(lambda lost: (baseline - win_probability(lost)) / life_value)


@cache
def _outlast_probability(mine: int, theirs: int, rival_loses_next: float) -> float:
    """Returns the probability that a rival runs out of lives before the bot does."""
    if not theirs:
        return 1.0 if mine else 0.0
    ways = (comb(theirs - 1 + lost, lost) * (1 - rival_loses_next) ** lost for lost in range(mine))
    return float(rival_loses_next**theirs * sum(ways))
