"""`sharp`: play each choice out on the same imagined deals, and take the one that costs least."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random

from boteco.bots import Advice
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


@dataclass
class _Outlook:
    """How one choice fared, summed over the deals that it was played out on."""

    deals: int = 0
    cost: float = 0
    exact: int = 0
    takes_trick: int = 0


def sharp(public: Public, private: Private, chance: Random) -> Input:
    return advise(public, private, chance).move


def advise(public: Public, private: Private, chance: Random) -> Advice:
    if public.phase == "deal":
        return Advice(Deal(), "no_choice")
    if public.phase == "play" and public.blind:
        return Advice(Play(), "no_choice")
    reading = Reading(public, private)
    if public.phase == "bid":
        hope = tricks_in(reading.hand, reading.players, reading.pool)
        bids = sorted(open_bids(public, private.seat), key=lambda bid: abs(bid - hope))
        bid, seen = _cheapest(reading, bids[:_BIDS_TRIED], None, chance)
        return _advice(Bid(tricks=bid), "exact", seen.exact, seen.deals)
    strength, seen = _cheapest(reading, sorted(set(reading.hand)), _plain_card(reading), chance)
    play = Play(card=next(card for card in private.cards if reading.strength(card) == strength))
    if 2 * seen.takes_trick > seen.deals:
        return _advice(play, "wins", seen.takes_trick, seen.deals)
    return _advice(play, "loses", seen.deals - seen.takes_trick, seen.deals)


def _advice(move: Move, reason: str, times: int, deals: int) -> Advice:
    return Advice(move, reason, times / deals) if deals else Advice(move, "no_choice")


def costs(public: Public, private: Private, chance: Random) -> list[tuple[Input, float]]:
    """The lives or points that each move is expected to cost, from this seat's views alone."""
    if public.phase == "deal" or (public.phase == "play" and public.blind):
        return []
    reading = Reading(public, private)
    moves: list[tuple[Input, int]] = (
        [(Bid(tricks=bid), bid) for bid in open_bids(public, private.seat)]
        if public.phase == "bid"
        else [(Play(card=card), reading.strength(card)) for card in private.cards]
    )
    outlooks = {choice: _Outlook() for _, choice in moves}
    count = _deals_within(2 * CARDS_IMAGINED, reading, len(outlooks))
    _try_out(outlooks, reading, islice(likely_deals(reading, chance), count), spite=0)
    return [(move, outlooks[choice].cost / count) for move, choice in moves]


def _plain_card(reading: Reading) -> int:
    hand, trick = reading.hand, reading.trick
    if len(hand) == 1:
        return hand[0]
    need = (reading.bids[reading.me] or 0) - reading.taken[reading.me]
    need *= 2 * need > reading.terms.worth
    return hand[pick(hand, need, max(trick, default=-1), len(trick), reading.players, reading.pool)]


def _cheapest(
    reading: Reading, choices: list[int], plain: int | None, chance: Random
) -> tuple[int, _Outlook]:
    """Each heat drops the worse half, so that most of the budget goes on the close calls."""
    deals, heats = likely_deals(reading, chance), math.ceil(math.log2(len(choices)))
    outlooks = {choice: _Outlook() for choice in choices}
    for _ in range(heats):
        count = _deals_within(CARDS_IMAGINED // heats, reading, len(outlooks))
        _try_out(outlooks, reading, islice(deals, count), _SPITE)
        ranked = sorted(
            (seen.cost - _PLAIN_CHOICE_LEAD * math.sqrt(seen.deals) * (each == plain), each)
            for each, seen in outlooks.items()
        )
        outlooks = {each: outlooks[each] for _, each in ranked[: math.ceil(len(ranked) / 2)]}
    return next(iter(outlooks.items()))


def _deals_within(budget: int, reading: Reading, choices: int) -> int:
    held = max(1, len(reading.hand))
    # A card takes longer to choose from a bigger hand.
    a_play_out = reading.players * held * (1 + held / 10) + 4
    a_deal = 2 * (SWAPS_A_DEAL + reading.players) + choices * a_play_out
    return min(_MOST_DEALS, max(1, int(budget / a_deal)))


def _try_out(
    outlooks: dict[int, _Outlook], reading: Reading, deals: Iterable[Hands], spite: float
) -> None:
    """The keys of `outlooks` are bids until this seat has made one, and strengths after that."""
    me, players = reading.me, reading.players
    for deal in deals:
        wants = [
            round(tricks_in(hand, players, reading.pool)) if bid is None else bid - taken
            for hand, bid, taken in zip(deal, reading.bids, reading.taken, strict=True)
        ]
        for choice, seen in outlooks.items():
            hands, needs = [hand[:] for hand in deal], wants[:]
            trick, pool = reading.trick[:], reading.pool[:]
            if reading.bids[me] is None:
                needs[me] = choice
            else:
                trick.append(choice)
                hands[me].remove(choice)
                pool.remove(choice)
            seen.takes_trick += play_out(hands, needs, trick, pool, reading.terms) == me
            lost = list(map(min, map(abs, needs), reading.stakes))
            seen.cost += lost[me] - spite * (sum(lost) - lost[me]) / (players - 1)
            seen.exact += not needs[me]
            seen.deals += 1
