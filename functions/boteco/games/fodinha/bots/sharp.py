"""The `sharp` bot, its hints and the coach: a Monte Carlo search.

It samples deals of the hidden cards, plays each candidate move out on the same deals, and takes
the move that costs least. A candidate is a bid, or the strength of a card.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, islice
from operator import itemgetter
from random import Random

from boteco.core.models import Input
from boteco.games.bots import Advice, Steps, stepwise
from boteco.games.fodinha.bots.costs import CostFunction, round_cost
from boteco.games.fodinha.bots.dominance import undominated_bids, undominated_cards
from boteco.games.fodinha.bots.knowledge import Knowledge
from boteco.games.fodinha.bots.rollout import careful, effective_need, play_out
from boteco.games.fodinha.bots.sampling import SWAPS_PER_DEAL, Hands, sample_deals
from boteco.games.fodinha.choices import legal_bids
from boteco.games.fodinha.moves import Bid, Deal, Move, Play
from boteco.games.fodinha.views import Private, Public

# The budget is a number of simulated cards, not seconds, so that a seed gives the same game.
_CARD_BUDGET = 15_000
_MAX_DEALS = 200
_DEALS_FOR_ODDS = 20
_BIDS_TRIED = 3
# The default card is played unless another beats it by more than the noise of sampling.
_DEFAULT_CARD_MARGIN = 0.2


@dataclass
class _Tally:
    """How one candidate did, summed over the deals that it was played out on."""

    deals: int = 0
    cost: float = 0
    exact: int = 0
    takes_trick: int = 0


def sharp(public: Public, private: Private, rng: Random) -> Input:
    return advise(public, private, rng).move


@stepwise
def advise(public: Public, private: Private, rng: Random) -> Steps[Advice]:
    if public.phase == "deal":
        return Advice(Deal(), "no_choice")
    if public.phase == "play" and public.blind:
        return Advice(Play(), "no_choice")
    knowledge = Knowledge(public, private)
    cost = round_cost(public, knowledge)
    yield
    if public.phase == "bid":
        expected = _expected_tricks(knowledge)
        bids = undominated_bids(knowledge, legal_bids(public, private.seat))
        bids.sort(key=lambda bid: abs(bid - expected))
        bid, tally = yield from _find_best(knowledge, bids[:_BIDS_TRIED], None, cost, rng)
        return _make_advice(Bid(tricks=bid), "exact", tally.exact, tally.deals)
    cards, default = undominated_cards(knowledge), _default_card(knowledge)
    strength, tally = yield from _find_best(knowledge, cards, default, cost, rng)
    play = Play(card=next(card for card in private.cards if knowledge.strength(card) == strength))
    if 2 * tally.takes_trick > tally.deals:
        return _make_advice(play, "wins", tally.takes_trick, tally.deals)
    return _make_advice(play, "loses", tally.deals - tally.takes_trick, tally.deals)


def _make_advice(move: Move, reason: str, times: int, deals: int) -> Advice:
    return Advice(move, reason, times / deals) if deals else Advice(move, "no_choice")


@stepwise
def move_costs(public: Public, private: Private, rng: Random) -> Steps[list[tuple[Input, float]]]:
    """Estimates the lives or points that each legal move will cost, from the seat's views alone."""
    if public.phase == "deal" or (public.phase == "play" and public.blind):
        return []
    knowledge = Knowledge(public, private)
    moves: list[tuple[Input, int]]
    if public.phase == "bid":
        bids = legal_bids(public, private.seat)
        moves = [(Bid(tricks=bid), bid) for bid in bids]
        undominated = undominated_bids(knowledge, bids)
    else:
        moves = [(Play(card=card), knowledge.strength(card)) for card in private.cards]
        undominated = undominated_cards(knowledge)
    tallies = {candidate: _Tally() for _, candidate in moves}
    count = _deals_within(2 * _CARD_BUDGET, knowledge, len(tallies))
    deals = islice(sample_deals(knowledge, rng), count)
    yield from _simulate(tallies, knowledge, deals, itemgetter(knowledge.me), rng)
    # By the luck of the deals a dominated move could come out ahead, and the coach would teach it.
    floor = min(tallies[candidate].cost for candidate in undominated) + 1e-6
    return [
        (move, max(tallies[candidate].cost, 0 if candidate in undominated else floor) / count)
        for move, candidate in moves
    ]


def _expected_tricks(knowledge: Knowledge) -> float:
    unseen = sorted(knowledge.unseen)
    beats = (bisect_left(unseen, card) / len(unseen) for card in knowledge.hand)
    return sum(odds ** (knowledge.players - 1) for odds in beats)


def _default_card(knowledge: Knowledge) -> int:
    hand, trick = knowledge.hand, knowledge.trick
    if len(hand) == 1:
        return hand[0]
    need = (knowledge.bids[knowledge.me] or 0) - knowledge.taken[knowledge.me]
    need = effective_need(need, knowledge.trick_rules.value)
    best = max(trick, default=-1)
    return hand[careful(hand, need, best, len(trick), knowledge.players, knowledge.pool)]


def _find_best(
    knowledge: Knowledge,
    candidates: list[int],
    default: int | None,
    cost: CostFunction,
    rng: Random,
) -> Steps[tuple[int, _Tally]]:
    """Uses successive halving, so that most of the budget goes on the closest candidates."""
    yield
    deals, stages = sample_deals(knowledge, rng), math.ceil(math.log2(len(candidates)))
    tallies = {candidate: _Tally() for candidate in candidates}
    if not stages and (default is None or len(knowledge.hand) > 1):  # A hint still needs odds.
        yield from _simulate(tallies, knowledge, islice(deals, _DEALS_FOR_ODDS), cost, rng)
    for _ in range(stages):
        count = _deals_within(_CARD_BUDGET // stages, knowledge, len(tallies))
        yield from _simulate(tallies, knowledge, islice(deals, count), cost, rng)
        costs_so_far = {candidate: tally.cost for candidate, tally in tallies.items()}
        if default in tallies:
            costs_so_far[default] -= _DEFAULT_CARD_MARGIN * math.sqrt(tallies[default].deals)
        ranked = sorted((total, candidate) for candidate, total in costs_so_far.items())
        tallies = {best: tallies[best] for _, best in ranked[: math.ceil(len(ranked) / 2)]}
    return next(iter(tallies.items()))


def _deals_within(budget: int, knowledge: Knowledge, candidates: int) -> int:
    held = max(1, len(knowledge.hand))
    # A card takes longer to choose from a bigger hand.
    per_play_out = knowledge.players * held * (1 + held / 10) + 4
    per_deal = SWAPS_PER_DEAL + 3 * knowledge.players + candidates * per_play_out
    return min(_MAX_DEALS, max(1, int(budget / per_deal)))


def _simulate(
    tallies: dict[int, _Tally],
    knowledge: Knowledge,
    deals: Iterable[Hands],
    cost: CostFunction,
    rng: Random,
) -> Steps[None]:
    """Plays each candidate out on each deal, and adds the outcome to its tally."""
    me = knowledge.me
    policy_mixes = [
        ([*model.policies], [*accumulate(model.policies.values())]) for model in knowledge.models
    ]
    policy_mixes[me] = [careful], [1]
    for deal in deals:
        yield
        initial_needs = [
            round(model.expected_bid(hand)) if bid is None else bid - taken
            for hand, model, bid, taken in zip(
                deal, knowledge.models, knowledge.bids, knowledge.taken, strict=True
            )
        ]
        policies = [rng.choices(mix, cum_weights=shares)[0] for mix, shares in policy_mixes]
        for candidate, tally in tallies.items():
            hands, needs = [hand[:] for hand in deal], initial_needs[:]
            trick, pool = knowledge.trick[:], knowledge.pool[:]
            if knowledge.bids[me] is None:
                needs[me] = candidate
            else:
                trick.append(candidate)
                hands[me].remove(candidate)
                pool.remove(candidate)
            winner = play_out(hands, needs, policies, trick, pool, knowledge.trick_rules)
            losses = tuple(map(min, map(abs, needs), knowledge.max_losses))
            tally.cost += cost(losses)
            tally.takes_trick += winner == me
            tally.exact += needs[me] == 0
            tally.deals += 1
