"""Samples the hidden cards, favouring deals that explain the bids and plays so far."""

from bisect import bisect_right
from collections.abc import Iterator
from math import exp, log, sqrt
from random import Random

from boteco.games.fodinha.bots.knowledge import Knowledge
from boteco.games.fodinha.bots.rollout import careful, erratic

Hands = list[list[int]]

SWAPS_PER_DEAL = 20
_BURN_IN_SWAPS = 300
_MIN_PLAY_LIKELIHOOD = 0.03
# How many tricks a bid in a blind round tends to be from the odds that its maker saw.
_BLIND_BID_SPREAD = 0.3


def sample_deals(knowledge: Knowledge, rng: Random) -> Iterator[Hands]:
    if knowledge.blind_cards:
        return _sample_blind_deals(knowledge, rng)
    return _MetropolisSampler(knowledge, rng).deals()


def _sample_blind_deals(knowledge: Knowledge, rng: Random) -> Iterator[Hands]:
    """Only the bot's own card is hidden from it, and those who have bid could see that card."""
    pool = knowledge.pool

    def likelihood(own_card: int) -> float:
        cards, penalty = {**knowledge.blind_cards, knowledge.me: own_card}, 0.0
        for player, bid in enumerate(knowledge.bids):
            if bid is not None:
                to_beat = max(card for other, card in cards.items() if other != player)
                error = 1 - bisect_right(pool, to_beat) / len(pool) - bid
                penalty += error * error / (2 * _BLIND_BID_SPREAD**2)
        return exp(-penalty)

    weights = [likelihood(card) for card in knowledge.unseen]
    while True:
        [own_card] = rng.choices(knowledge.unseen, weights)
        yield [[knowledge.blind_cards.get(player, own_card)] for player in range(knowledge.players)]


def _holding_penalties(knowledge: Knowledge, player: int) -> dict[int, float]:
    """Rates how unlikely a player is to hold each card, given what they played in its place."""
    shares, penalties = knowledge.models[player].policies, dict.fromkeys(knowledge.unseen, 0.0)
    for _, played, need, best, turn in knowledge.plays[player]:
        # A careful player who wants a trick goes by the whole hand, so two cards predict nothing.
        unpredictable = (erratic, careful) if need else (erratic,)
        unknown_share = sum(shares[policy] for policy in unpredictable)
        predictable = [policy for policy in shares if policy not in unpredictable]
        for card in penalties:
            pair = sorted([played, card])
            agreeing_share = sum(
                shares[policy]
                for policy in predictable
                if pair[policy(pair, need, best, turn, knowledge.players, [])] == played
            )
            likelihood = _MIN_PLAY_LIKELIHOOD + unknown_share * 0.7 + agreeing_share
            penalties[card] -= log(min(1, likelihood))
    return penalties


class _MetropolisSampler:
    """Swaps two hidden cards at a time, and mostly keeps the swaps that make the deal likelier."""

    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        self._knowledge, self._rng = knowledge, rng
        stock = rng.sample(knowledge.unseen, len(knowledge.unseen))
        hands = []
        for player, plays in enumerate(knowledge.plays):
            hidden = 0 if player == knowledge.me else knowledge.hand_size - len(plays)
            hands.append([stock.pop() for _ in range(hidden)])
        self._piles = [*hands, stock]
        self._slots = [(n, i) for n, pile in enumerate(self._piles) for i in range(len(pile))]
        self._slots_in_hands = len(self._slots) - len(stock)
        # These have an entry for each pile, which stays zero for the stock and for those who have
        # not bid. Card values and bid errors are in units of the bidder's spread.
        zeros = dict.fromkeys(knowledge.unseen, 0.0)
        self._values, self._penalties = [zeros] * len(self._piles), [zeros] * len(self._piles)
        self._bid_errors = [0.0] * len(self._piles)
        for player, (model, bid) in enumerate(zip(knowledge.models, knowledge.bids, strict=True)):
            if bid is not None and player != knowledge.me:
                spread = model.spread * sqrt(2 * max(1, knowledge.hand_size / 4))
                dealt = hands[player] + [play.card for play in knowledge.plays[player]]
                self._values[player] = {card: model.expected_bid([card]) / spread for card in zeros}
                self._bid_errors[player] = (model.expected_bid(dealt) - bid) / spread
                self._penalties[player] = _holding_penalties(knowledge, player)

    def deals(self) -> Iterator[Hands]:
        self._swap(_BURN_IN_SWAPS)
        while True:
            self._swap(SWAPS_PER_DEAL)
            hands = [sorted(hand) for hand in self._piles[:-1]]
            hands[self._knowledge.me] = self._knowledge.hand
            yield hands

    def _swap(self, times: int) -> None:
        if not self._slots_in_hands:
            return
        piles, slots, random = self._piles, self._slots, self._rng.random
        values, penalties, errors = self._values, self._penalties, self._bid_errors
        for _ in range(times):
            a, i = slots[int(random() * self._slots_in_hands)]
            b, j = slots[int(random() * len(slots))]
            if a == b:
                continue
            to_b, to_a = piles[a][i], piles[b][j]
            error_a = errors[a] + values[a][to_a] - values[a][to_b]
            error_b = errors[b] + values[b][to_b] - values[b][to_a]
            worse_by = error_a * error_a + error_b * error_b - errors[a] ** 2 - errors[b] ** 2
            worse_by += (
                penalties[a][to_a] - penalties[a][to_b] + penalties[b][to_b] - penalties[b][to_a]
            )
            if worse_by <= 0 or random() < exp(-worse_by):
                piles[a][i], piles[b][j] = to_a, to_b
                errors[a], errors[b] = error_a, error_b
