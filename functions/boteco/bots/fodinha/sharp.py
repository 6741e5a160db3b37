"""`sharp`: play each choice out on the same imagined deals, and take the one that costs least."""

import math
from collections.abc import Iterable
from itertools import islice
from random import Random

from boteco.bots.fodinha.deals import SWAPS_A_DEAL, Hands, likely_deals
from boteco.bots.fodinha.reading import Reading
from boteco.bots.fodinha.rollout import pick, play_out, tricks_in
from boteco.games.fodinha.choices import open_bids
from boteco.games.fodinha.moves import Bid, Deal, Move, Play
from boteco.games.fodinha.views import Private, Public
from boteco.model import Input

# The budget is cards played in imagination, not seconds, so that a seed gives the same game.
CARDS_IMAGINED = 15_000
_MOST_DEALS = 200
_BIDS_TRIED = 3
# Lives are a race, so it is worth a little to cost the others one.
_SPITE = 0.35
# The plain choice stands unless another beats it by more than the noise of sampling.
_PLAIN_CHOICE_LEAD = 0.2


def sharp(public: Public, private: Private, chance: Random) -> Move:
    if public.phase == "deal":
        return Deal()
    if public.phase == "play" and public.blind:
        return Play()
    reading = Reading(public, private)
    if public.phase == "bid":
        hope = tricks_in(reading.hand, reading.players, reading.pool)
        bids = sorted(open_bids(public, private.seat), key=lambda bid: abs(bid - hope))
        return Bid(tricks=_cheapest(reading, bids[:_BIDS_TRIED], None, chance))
    strength = _cheapest(reading, sorted(set(reading.hand)), _plain_card(reading), chance)
    return Play(card=next(card for card in private.cards if reading.strength(card) == strength))


def costs(public: Public, private: Private, chance: Random) -> list[tuple[Input, float]]:
    """The lives that each possible move is expected to lose, from this seat's views alone."""
    if public.phase == "deal" or (public.phase == "play" and public.blind):
        return []
    reading = Reading(public, private)
    moves: list[tuple[Input, int]] = (
        [(Bid(tricks=bid), bid) for bid in open_bids(public, private.seat)]
        if public.phase == "bid"
        else [(Play(card=card), reading.strength(card)) for card in private.cards]
    )
    lost = dict.fromkeys((choice for _, choice in moves), 0.0)
    count = _deals_within(2 * CARDS_IMAGINED, reading, len(lost))
    _add_costs(lost, reading, islice(likely_deals(reading, chance), count), spite=0)
    return [(move, lost[choice] / count) for move, choice in moves]


def _plain_card(reading: Reading) -> int:
    hand, trick = reading.hand, reading.trick
    if len(hand) == 1:
        return hand[0]
    need = (reading.bids[reading.me] or 0) - reading.taken[reading.me]
    return hand[pick(hand, need, max(trick, default=-1), len(trick), reading.players, reading.pool)]


def _cheapest(reading: Reading, choices: list[int], plain: int | None, chance: Random) -> int:
    """Each heat drops the worse half, so that most of the budget goes on the close calls."""
    deals, sampled = likely_deals(reading, chance), 0
    heats = math.ceil(math.log2(len(choices)))
    totals = dict.fromkeys(choices, 0.0)
    for _ in range(heats):
        count = _deals_within(CARDS_IMAGINED // heats, reading, len(totals))
        _add_costs(totals, reading, islice(deals, count), _SPITE)
        sampled += count
        lead = _PLAIN_CHOICE_LEAD * math.sqrt(sampled)
        ranked = sorted((total - lead * (each == plain), each) for each, total in totals.items())
        totals = {each: totals[each] for _, each in ranked[: math.ceil(len(ranked) / 2)]}
    return next(iter(totals))


def _deals_within(budget: int, reading: Reading, choices: int) -> int:
    held = max(1, len(reading.hand))
    # A card takes longer to choose from a bigger hand.
    a_play_out = reading.players * held * (1 + held / 10) + 4
    a_deal = 2 * (SWAPS_A_DEAL + reading.players) + choices * a_play_out
    return min(_MOST_DEALS, max(1, int(budget / a_deal)))


def _add_costs(
    totals: dict[int, float], reading: Reading, deals: Iterable[Hands], spite: float
) -> None:
    """The keys of `totals` are bids until this seat has made one, and strengths after that."""
    me, players = reading.me, reading.players
    for deal in deals:
        wants = [
            round(tricks_in(hand, players, reading.pool)) if bid is None else bid - taken
            for hand, bid, taken in zip(deal, reading.bids, reading.taken, strict=True)
        ]
        for choice in totals:
            hands, needs = [hand[:] for hand in deal], wants[:]
            trick, pool = reading.trick[:], reading.pool[:]
            if reading.bids[me] is None:
                needs[me] = choice
            else:
                trick.append(choice)
                hands[me].remove(choice)
                pool.remove(choice)
            play_out(hands, needs, trick, reading.leader, pool, ties_cancel=reading.ties_cancel)
            lost = list(map(min, map(abs, needs), reading.lives))
            totals[choice] += lost[me] - spite * (sum(lost) - lost[me]) / (players - 1)
