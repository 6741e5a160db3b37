"""`sharp`: play each choice out on the same imagined deals, and take the one that costs least."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, islice
from operator import itemgetter
from random import Random

from boteco.core.models import Input
from boteco.games.bots import Advice, Steps, stepwise
from boteco.games.fodinha.bots.deals import SWAPS_A_DEAL, Hands, likely_deals
from boteco.games.fodinha.bots.dominance import sound_bids, sound_cards
from boteco.games.fodinha.bots.pickers import careful
from boteco.games.fodinha.bots.reading import Reading
from boteco.games.fodinha.bots.rollout import play_out
from boteco.games.fodinha.bots.stakes import Cost, race
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.moves import Bid, Deal, Move, Play
from boteco.games.fodinha.views import Private, Public

# The budget is cards played in imagination, not seconds, so that a seed gives the same game.
CARDS_IMAGINED = 15_000
_MOST_DEALS = 200
_DEALS_FOR_ODDS = 20
_BIDS_TRIED = 3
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


@stepwise
def advise(public: Public, private: Private, chance: Random) -> Steps[Advice]:
    if public.phase == "deal":
        return Advice(Deal(), "no_choice")
    if public.phase == "play" and public.blind:
        return Advice(Play(), "no_choice")
    reading = Reading(public, private)
    cost = race(public, reading)
    yield
    if public.phase == "bid":
        hope, bids = _hope(reading), sound_bids(reading, legal_bids(public, private.seat))
        bids.sort(key=lambda bid: abs(bid - hope))
        bid, seen = yield from _cheapest(reading, bids[:_BIDS_TRIED], None, cost, chance)
        return _advice(Bid(tricks=bid), "exact", seen.exact, seen.deals)
    cards, plain = sound_cards(reading), _plain_card(reading)
    strength, seen = yield from _cheapest(reading, cards, plain, cost, chance)
    play = Play(card=next(card for card in private.cards if reading.strength(card) == strength))
    if 2 * seen.takes_trick > seen.deals:
        return _advice(play, "wins", seen.takes_trick, seen.deals)
    return _advice(play, "loses", seen.deals - seen.takes_trick, seen.deals)


def _advice(move: Move, reason: str, times: int, deals: int) -> Advice:
    return Advice(move, reason, times / deals) if deals else Advice(move, "no_choice")


@stepwise
def costs(public: Public, private: Private, chance: Random) -> Steps[list[tuple[Input, float]]]:
    """The lives or points that each move is expected to cost, from this seat's views alone."""
    if public.phase == "deal" or (public.phase == "play" and public.blind):
        return []
    reading = Reading(public, private)
    moves: list[tuple[Input, int]] = (
        [(Bid(tricks=bid), bid) for bid in legal_bids(public, private.seat)]
        if public.phase == "bid"
        else [(Play(card=card), reading.strength(card)) for card in private.cards]
    )
    outlooks = {choice: _Outlook() for _, choice in moves}
    count = _deals_within(2 * CARDS_IMAGINED, reading, len(outlooks))
    deals = islice(likely_deals(reading, chance), count)
    yield from _try_out(outlooks, reading, deals, itemgetter(reading.me), chance)
    sound = sound_bids(reading, [*outlooks]) if public.phase == "bid" else sound_cards(reading)
    # By the luck of the deals an unsound choice could come out ahead, and be taught.
    floor = min(outlooks[choice].cost for choice in sound) + 1e-6
    return [
        (move, max(outlooks[choice].cost, 0 if choice in sound else floor) / count)
        for move, choice in moves
    ]


def _hope(reading: Reading) -> float:
    """How many tricks my hand should take."""
    unseen = sorted(reading.unseen)
    beats = (bisect_left(unseen, card) / len(unseen) for card in reading.hand)
    return sum(odds ** (reading.players - 1) for odds in beats)


def _plain_card(reading: Reading) -> int:
    hand, trick = reading.hand, reading.trick
    if len(hand) == 1:
        return hand[0]
    need = (reading.bids[reading.me] or 0) - reading.taken[reading.me]
    need *= 2 * need > reading.terms.worth
    best = max(trick, default=-1)
    return hand[careful(hand, need, best, len(trick), reading.players, reading.pool)]


def _cheapest(
    reading: Reading, choices: list[int], plain: int | None, cost: Cost, chance: Random
) -> Steps[tuple[int, _Outlook]]:
    """Each heat drops the worse half, so that most of the budget goes on the close calls."""
    yield
    deals, heats = likely_deals(reading, chance), math.ceil(math.log2(len(choices)))
    outlooks = {choice: _Outlook() for choice in choices}
    if not heats and (plain is None or len(reading.hand) > 1):  # For a hint's odds.
        yield from _try_out(outlooks, reading, islice(deals, _DEALS_FOR_ODDS), cost, chance)
    for _ in range(heats):
        count = _deals_within(CARDS_IMAGINED // heats, reading, len(outlooks))
        yield from _try_out(outlooks, reading, islice(deals, count), cost, chance)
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
    a_deal = SWAPS_A_DEAL + 3 * reading.players + choices * a_play_out
    return min(_MOST_DEALS, max(1, int(budget / a_deal)))


def _try_out(
    outlooks: dict[int, _Outlook],
    reading: Reading,
    deals: Iterable[Hands],
    cost: Cost,
    chance: Random,
) -> Steps[None]:
    """The keys of `outlooks` are bids until this seat has made one, and strengths after that."""
    me = reading.me
    manners = [([*it.pickers], [*accumulate(it.pickers.values())]) for it in reading.habits]
    manners[me] = [careful], [1]
    for deal in deals:
        yield
        wants = [
            round(habits.bid_for(hand)) if bid is None else bid - taken
            for hand, habits, bid, taken in zip(
                deal, reading.habits, reading.bids, reading.taken, strict=True
            )
        ]
        pickers = [chance.choices(ways, cum_weights=shares)[0] for ways, shares in manners]
        for choice, seen in outlooks.items():
            hands, needs = [hand[:] for hand in deal], wants[:]
            trick, pool = reading.trick[:], reading.pool[:]
            if reading.bids[me] is None:
                needs[me] = choice
            else:
                trick.append(choice)
                hands[me].remove(choice)
                pool.remove(choice)
            seen.takes_trick += play_out(hands, needs, pickers, trick, pool, reading.terms) == me
            seen.cost += cost(tuple(map(min, map(abs, needs), reading.stakes)))
            seen.exact += not needs[me]
            seen.deals += 1
