"""Learns how each player bids and plays from past rounds, in which every card has been seen."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from boteco.games.cards import SUITS
from boteco.games.fodinha.bots.rollout import (
    Policy,
    blunt,
    careful,
    eager,
    effective_need,
    erratic,
    thrifty,
)
from boteco.games.fodinha.moves import Options
from boteco.games.fodinha.tricks import PACK, WEAKEST_FIRST, SeatCard, strength, trick_winner
from boteco.games.fodinha.views import PastRound

_POLICY_PRIORS: dict[Policy, float] = {careful: 3, thrifty: 2, eager: 1, blunt: 1}
# The share of plays that are expected to fit no policy.
_SLIP_PRIOR = 0.15
# A bidding style gives each rank a value in tricks. Some scale the rank's odds of taking a trick,
# and the others count only the top few ranks, best first.
_ODDS_SCALES = (1, 0.75, 1.25)
_TOP_RANK_VALUES = (
    (1,),
    (1, 0.5),
    (1, 1),
    (1, 0.7, 0.3),
    (1, 0.9, 0.5, 0.2),
    (1, 1, 1),
    (1, 1, 1, 0.5),
)
_STYLE_PRIORS = (5, 1, 1, *[0.7] * len(_TOP_RANK_VALUES))
# How many tricks a bid tends to be from the value that its maker gives the hand.
_SPREAD_PRIOR = 0.33
_RANKS = len(WEAKEST_FIRST) + 1  # Manilhas count as a rank of their own.


class PlayerModel(NamedTuple):
    rank_values: list[float]
    """The tricks that the player expects from a card of each rank."""
    spread: float
    """The standard deviation of their bids around that expectation."""
    policies: dict[Policy, float]
    """Each policy's share of their play."""

    def expected_bid(self, hand: Sequence[int]) -> float:
        return sum([self.rank_values[card // len(SUITS)] for card in hand])


class ObservedPlay(NamedTuple):
    """A card that was played, as a strength, with the situation that a `Policy` would be given."""

    seat: int
    card: int
    need: int
    best: int
    turn: int


class _Evidence(NamedTuple):
    """How well one player's round fits each bidding style and each policy."""

    squared_errors: list[float]
    mismatches: list[int]
    plays: int


def model_player(
    seat: int, past: Sequence[PastRound], options: Options, players: int
) -> PlayerModel:
    by_round = (_gather_evidence(each, options) for each in past)
    evidence = [by_seat[seat] for by_seat in by_round if seat in by_seat]

    errors = [sum(each.squared_errors[n] for each in evidence) for n in range(len(_STYLE_PRIORS))]
    style_shares = _posterior(_STYLE_PRIORS, [error / (2 * 0.4**2) for error in errors])
    by_rank = zip(*_bidding_styles(players), strict=True)
    rank_values = [sum(map(mul, style_shares, values)) for values in by_rank]
    variance = (3 * _SPREAD_PRIOR**2 + min(errors)) / (3 + len(evidence))
    spread = max(_SPREAD_PRIOR - 0.03, sqrt(variance))

    mismatches = [sum(each.mismatches[n] for each in evidence) for n in range(len(_POLICY_PRIORS))]
    plays = sum(each.plays for each in evidence)
    slips = min(1, 1.5 * (min(mismatches) + 3 * _SLIP_PRIOR) / (3 + plays))
    shares = _posterior([*_POLICY_PRIORS.values()], [1.5 * count for count in mismatches])
    policies = {
        policy: share * (1 - slips) for policy, share in zip(_POLICY_PRIORS, shares, strict=True)
    }
    return PlayerModel(rank_values, spread, policies | {erratic: slips})


def replay_round(
    past: PastRound, seats: list[int], options: Options
) -> tuple[list[ObservedPlay], int]:
    """Returns a round's plays in order, and the seat that leads the trick after them."""
    needs, plays = [bid or 0 for bid in past.bids], list[ObservedPlay]()
    leader, value = seats[(seats.index(past.dealer) + 1) % len(seats)], 1
    for first in range(0, len(past.played), len(seats)):
        order = seats[seats.index(leader) :] + seats
        trick, best = list(map(SeatCard, order, past.played[first : first + len(seats)])), -1
        for turn, played in enumerate(trick):
            card = strength(played.card, past.vira, options.ties)
            need = effective_need(needs[played.seat], value)
            plays.append(ObservedPlay(played.seat, card, need, best, turn))
            best = max(best, card)
        if len(trick) < len(seats):
            break
        if (winner := trick_winner(trick, past.vira, options.ties)) is not None:
            needs[winner] -= value
            leader, value = winner, 1
        elif options.ties_carry:
            value += 1
    return plays, leader


def _posterior(priors: Sequence[float], penalties: Sequence[float]) -> list[float]:
    """Applies Bayes' rule. A penalty is a negative log-likelihood."""
    least = min(penalties)
    weights = [prior * exp(least - each) for prior, each in zip(priors, penalties, strict=True)]
    return [weight / sum(weights) for weight in weights]


@cache
def _bidding_styles(players: int) -> list[list[float]]:
    beats_one = [max(0, rank * 0.9 * len(SUITS) - 0.3) / (len(PACK) - 2) for rank in range(_RANKS)]
    beats_one[-1] = 0.96
    by_odds = [
        [min(1.0, scale * odds ** (players - 1)) for odds in beats_one] for scale in _ODDS_SCALES
    ]
    by_top_ranks = [[0.0] * (_RANKS - len(top)) + [*reversed(top)] for top in _TOP_RANK_VALUES]
    return by_odds + by_top_ranks


@lru_cache(maxsize=256)
def _gather_evidence(past: PastRound, options: Options) -> dict[int, _Evidence]:
    seats = [seat for seat, bid in enumerate(past.bids) if bid is not None]
    if options.blind_one and len(past.played) == len(seats):
        return {}  # Nobody saw their own card, so the bids say nothing of how they value one.
    plays, _ = replay_round(past, seats, options)
    pool = sorted(strength(card, past.vira, options.ties) for card in PACK if card != past.vira)
    hands = {seat: sorted(play.card for play in plays if play.seat == seat) for seat in seats}
    errors = {
        seat: [
            (sum(style[card // len(SUITS)] for card in hand) - (past.bids[seat] or 0)) ** 2
            / max(1, len(hand) / 4)
            for style in _bidding_styles(len(seats))
        ]
        for seat, hand in hands.items()
    }
    mismatches = {seat: [0] * len(_POLICY_PRIORS) for seat in seats}
    for seat, card, need, best, turn in plays[: -len(seats)]:  # The last trick has no choice.
        hand = hands[seat]
        for index, policy in enumerate(_POLICY_PRIORS):
            if hand[policy(hand, need, best, turn, len(seats), pool)] != card:
                mismatches[seat][index] += 1
        hand.remove(card)
        pool.remove(card)
    plays_each = len(plays) // len(seats) - 1
    return {seat: _Evidence(errors[seat], mismatches[seat], plays_each) for seat in seats}
