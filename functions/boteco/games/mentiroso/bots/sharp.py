"""The `sharp` bot and its hints: it follows each candidate move once round the table.

A hand empties one rank at a time, so the value of a move is measured in ranks shed.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from random import Random

from boteco.core.models import Input
from boteco.games.bots import Advice
from boteco.games.cards import RANKS, Card, rank_of
from boteco.games.mentiroso.bots.basic import of_rank, steady
from boteco.games.mentiroso.bots.knowledge import COPIES, Knowledge
from boteco.games.mentiroso.moves import Challenge, Play
from boteco.games.mentiroso.views import Public, Recall
from boteco.games.seats import with_seat

# Values and costs, in ranks.
_WIN_VALUE = 6.0
_LOSS_COST = 4.0
_CARD_COST = 0.1
_LEAD_VALUE = 0.8
_STRAY_COST = 0.6  # A stray is a rank that is picked up from someone's lie.
_CAUGHT_COST = 0.1
_STUCK_COST = 0.4  # The pile comes back round, and the bot has none of its rank.
_SETBACK_VALUE = 1.0
_NOISE = 0.3  # It keeps rivals from predicting close decisions.

# Careful players can keep each other from going out for ever. After this many piles, a growing
# share of the moves are `steady`'s, whose bluffs end a game.
_PILES_BEFORE_STEADY = 80
_MAX_STEADY_SHARE = 0.4
# Rivals who challenge everything leave hands in whole ranks, which nobody can follow. After this
# many piles, a share of the leads are single cards, which split a rank.
_PILES_BEFORE_SPLITTING = 400
_SPLIT_SHARE = 0.25


def sharp(public: Public, recall: Recall, rng: Random) -> Input:
    if public.last_round:
        return advise(public, recall, rng).move
    should_split = public.rank is None and recall.piles_taken > _PILES_BEFORE_SPLITTING
    if should_split and rng.random() < _SPLIT_SHARE:
        card = rng.choice(recall.cards)
        return Play(cards=[card], rank=rank_of(card))
    if rng.random() < min(_MAX_STEADY_SHARE, recall.piles_taken / _PILES_BEFORE_STEADY - 1):
        return steady(public, recall, rng)
    return advise(public, recall, rng).move


def advise(public: Public, recall: Recall, rng: Random) -> Advice:
    if public.phase == "last_call":
        return Advice(Challenge(), "last_chance")
    held = sorted(set(map(rank_of, recall.cards)), key=RANKS.index)
    if len(held) == 1 and public.rank in (None, held[0]):
        return Advice(Play(cards=list(recall.cards), rank=held[0]), "truth")
    evaluator = (_LastRoundEvaluator if public.last_round else _Evaluator)(public, recall, rng)
    candidates = [
        evaluator.evaluate_play(cards, rank)
        for rank in ([public.rank] if public.rank else held)
        for cards in evaluator.candidate_plays(rank)
    ]
    if public.rank:
        candidates.append(evaluator.evaluate_challenge())
    return max(candidates, key=lambda candidate: candidate[0] + _NOISE * rng.random())[1]


class _Evaluator:
    def __init__(self, public: Public, recall: Recall, rng: Random) -> None:
        self._public, self._me = public, recall.seat
        self._knowledge = knowledge = Knowledge(public, recall)
        self._held, order = knowledge.held, rng.sample(RANKS, len(RANKS))
        self._rarest_first = sorted(
            recall.cards, key=lambda card: (self._held[rank_of(card)], order.index(rank_of(card)))
        )
        batches = recall.piles[-1].batches if public.rank else ()
        self._own_in_pile = Counter(rank_of(card) for batch in batches for card in batch.cards)
        self._strays = [
            0
            if batch.cards
            else knowledge.lie_rate(batch.seat, on_lead=index == 0) * batch.size**0.5
            for index, batch in enumerate(batches)
        ]
        """How many strays each batch of the pile is expected to hold."""
        caught = takewhile(
            lambda pile: pile.taker == self._me and pile.batches[-1].seat == self._me,
            reversed(recall.piles),
        )
        self._caught_cost = _CAUGHT_COST * (1 + len(list(caught)))
        """It grows with each catch in a row, or the same false lead would be tried for ever."""
        seats = len(public.hand_sizes)
        self._rivals = [(self._me + step) % seats for step in range(1, seats)]

    def candidate_plays(self, rank: str) -> Iterator[list[Card]]:
        """Yields plays worth trying. None has over four cards, or empties the hand with a lie."""
        honest = of_rank(tuple(self._rarest_first), rank)
        false_cards = [card for card in self._rarest_first if card not in honest]
        yield from (cards for cards in (honest, honest[1:]) if cards)
        spare = len(false_cards) if honest else len(false_cards) - 1
        for count in range(1, min(COPIES, spare) + 1):
            yield false_cards[:count]
            if honest and count + len(honest) <= COPIES and count < len(false_cards):
                yield honest + false_cards[:count]

    def evaluate_play(self, cards: list[Card], rank: str) -> tuple[float, Advice]:
        knowledge, sizes = self._knowledge, self._public.hand_sizes
        played = Counter(map(rank_of, cards))
        left, size = self._held - played, len(cards)
        is_lie = played[rank] < size
        value_left, pile = _hand_value(left), self._public.pile_size + size
        value, reaches_seat, challenges = 0.0, 1.0, []
        for seat in self._rivals:
            holds = knowledge.holdings(seat, rank)
            goes_out = holds[sizes[seat]] if sizes[seat] <= COPIES else 0
            challenge = min(1 - goes_out, knowledge.challenge_probability(seat, rank, size, pile))
            challenges.append(challenge)
            if seat != self._rivals[0]:  # They would challenge someone else's play.
                outcome = value_left
            elif is_lie:
                outcome = self._value_after_taking(rank, sum(self._strays)) - self._caught_cost
            else:
                outcome = value_left + self._setback_value(seat)
            value += reaches_seat * (challenge * outcome + goes_out * (value_left - _LOSS_COST))
            reaches_seat *= 1 - challenge - goes_out
            size, pile = 1, pile + 1
        can_follow = left.pop(rank, 0)
        if_it_returns = _hand_value(left) if can_follow else value_left - _STUCK_COST
        play = Play(cards=cards, rank=rank)
        advice = Advice(play, "bluff", 1 - challenges[0]) if is_lie else Advice(play, "truth")
        return value + reaches_seat * if_it_returns, advice

    def evaluate_challenge(self) -> tuple[float, Advice]:
        lie, rank = self._knowledge.lie_probability(), self._public.rank
        assert rank is not None
        right = _hand_value(self._held) + self._setback_value(self._rivals[-1])
        wrong = self._value_after_taking(rank, sum(self._strays[:-1]))
        return lie * right + (1 - lie) * wrong, Advice(Challenge(), "lie", lie)

    def _value_after_taking(self, rank: str, strays: float) -> float:
        hand = self._held + self._own_in_pile
        if others := self._public.pile_size - self._own_in_pile.total():
            hand[rank] += others
        return _hand_value(hand) - _STRAY_COST * strays + _LEAD_VALUE

    def _setback_value(self, seat: int) -> float:
        """Values a rival's taking the pile, which matters more the nearer they are to going out."""
        return _SETBACK_VALUE * (1 + sum(self._strays)) / (1 + self._public.hand_sizes[seat])


class _LastRoundEvaluator(_Evaluator):
    """The next challenge ends the game, so a move is worth the place that it leads to."""

    def evaluate_play(self, cards: list[Card], rank: str) -> tuple[float, Advice]:
        sizes, rival = self._public.hand_sizes, self._rivals[0]
        sizes = with_seat(sizes, self._me, sizes[self._me] - len(cards))
        pile, is_lie = self._public.pile_size + len(cards), of_rank(tuple(cards), rank) != cards
        challenge = self._knowledge.challenge_probability(rival, rank, len(cards), pile)
        challenged = self._place_value(sizes, self._me if is_lie else rival, pile)
        value = challenge * challenged + (1 - challenge) * self._place_value(sizes, rival, 0)
        play = Play(cards=cards, rank=rank)
        return value, Advice(play, "bluff", 1 - challenge) if is_lie else Advice(play, "truth")

    def evaluate_challenge(self) -> tuple[float, Advice]:
        lie, sizes = self._knowledge.lie_probability(), self._public.hand_sizes
        right = self._place_value(sizes, self._rivals[-1], self._public.pile_size)
        wrong = self._place_value(sizes, self._me, self._public.pile_size)
        return lie * right + (1 - lie) * wrong, Advice(Challenge(), "lie", lie)

    def _place_value(self, sizes: tuple[int, ...], taker: int, pile: int) -> float:
        sizes = with_seat(sizes, taker, sizes[taker] + pile)
        ahead = sum(size < sizes[self._me] for size in sizes)
        return (-ahead if ahead else _WIN_VALUE) - _CARD_COST * sizes[self._me]


def _hand_value(hand: Counter[str]) -> float:
    return -len(hand) - _CARD_COST * hand.total() if hand else _WIN_VALUE
