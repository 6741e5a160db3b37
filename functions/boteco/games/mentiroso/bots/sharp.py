"""`sharp`: follow each move once round the table, by what it has learnt of those sitting there.

A hand empties a rank at a time, so moves are weighed in ranks shed.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from random import Random

from boteco.core.models import Input
from boteco.games.bots import Advice
from boteco.games.cards import RANKS, Card, rank_of
from boteco.games.mentiroso.bots.basic import of_rank, steady
from boteco.games.mentiroso.bots.reading import COPIES, Reading
from boteco.games.mentiroso.moves import Challenge, Play
from boteco.games.mentiroso.views import Public, Recall

# What each thing is worth, in ranks.
_WINNING, _LOSING = 6.0, 4.0
_A_CARD = 0.1
_THE_LEAD = 0.8
_A_STRAY = 0.6  # A rank that I pick up from someone's lie.
_BEING_CAUGHT = 0.1
_BEING_STUCK = 0.4  # Having the pile come round to me with none of its rank.
_A_SETBACK = 1.0
_NOISE = 0.3  # So that close choices cannot be read.

# Careful players can keep each other from going out for ever. After so many piles, a growing share
# of its moves are `steady`'s, whose bluffs end a game.
_PATIENCE, _MOST_IMPATIENT = 80, 0.4
# Rivals who call everything leave hands in whole ranks, which nobody can follow. After so many
# piles, this share of its leads splits one.
_STALE_AFTER, _WHIM = 400, 0.25


def sharp(public: Public, recall: Recall, chance: Random) -> Input:
    if public.rank is None and recall.piles_taken > _STALE_AFTER and chance.random() < _WHIM:
        card = chance.choice(recall.cards)
        return Play(cards=[card], rank=rank_of(card))
    if chance.random() < min(_MOST_IMPATIENT, recall.piles_taken / _PATIENCE - 1):
        return steady(public, recall, chance)
    return advise(public, recall, chance).move


def advise(public: Public, recall: Recall, chance: Random) -> Advice:
    if public.phase == "last_call":
        return Advice(Challenge(), "last_chance")
    held = sorted(set(map(rank_of, recall.cards)), key=RANKS.index)
    if len(held) == 1 and public.rank in (None, held[0]):
        return Advice(Play(cards=list(recall.cards), rank=held[0]), "truth")
    outlook = _Outlook(public, recall, chance)
    options = [
        outlook.of_playing(cards, rank)
        for rank in ([public.rank] if public.rank else held)
        for cards in outlook.batches(rank)
    ]
    options += [outlook.of_calling()] if public.rank else []
    return max(options, key=lambda option: option[0] + _NOISE * chance.random())[1]


class _Outlook:
    def __init__(self, public: Public, recall: Recall, chance: Random) -> None:
        self._public, self._me = public, recall.seat
        self._reading = reading = Reading(public, recall)
        self._held, order = reading.held, chance.sample(RANKS, len(RANKS))
        self._loneliest_first = sorted(
            recall.cards, key=lambda card: (self._held[rank_of(card)], order.index(rank_of(card)))
        )
        batches = recall.piles[-1].batches if public.rank else ()
        self._mine_in_the_pile = Counter(rank_of(card) for it in batches for card in it.cards)
        self._strays = [
            0 if it.cards else reading.lies(it.seat, on_lead=not at) * it.size**0.5
            for at, it in enumerate(batches)
        ]
        """For each batch, how many ranks that I have not seen it is likely to hold."""
        caught = takewhile(
            lambda pile: pile.taker == self._me == pile.batches[-1].seat, reversed(recall.piles)
        )
        self._shame = _BEING_CAUGHT * (1 + len(list(caught)))
        """It grows, as a caught lead costs nothing and could be tried for ever."""
        seats = len(public.hand_sizes)
        self._rivals = [(self._me + step) % seats for step in range(1, seats)]

    def batches(self, rank: str) -> Iterator[list[Card]]:
        """Never more than four cards, which nobody would believe, and never the last as a lie."""
        honest = of_rank(tuple(self._loneliest_first), rank)
        junk = [card for card in self._loneliest_first if card not in honest]
        yield from (cards for cards in (honest, honest[1:]) if cards)
        for count in range(1, min(COPIES, len(junk) - (not honest)) + 1):
            yield junk[:count]
            if honest and count + len(honest) <= COPIES and count < len(junk):
                yield honest + junk[:count]

    def of_playing(self, cards: list[Card], rank: str) -> tuple[float, Advice]:
        reading, sizes = self._reading, self._public.hand_sizes
        put = Counter(map(rank_of, cards))
        left, size = self._held - put, len(cards)
        is_a_lie = put[rank] < size
        kept, pile = _worth(left), self._public.pile_size + size
        value, goes_on, calls = 0.0, 1.0, []
        for seat in self._rivals:
            holds = reading.holdings(seat, rank)
            goes_out = holds[sizes[seat]] if sizes[seat] <= COPIES else 0
            calls.append(min(1 - goes_out, reading.chance_of_a_call(seat, rank, size, pile)))
            if seat == self._rivals[0] and is_a_lie:
                if_called = self._after_taking(rank, sum(self._strays)) - self._shame
            else:
                if_called = kept + (seat == self._rivals[0]) * self._setback(seat)
            value += goes_on * (calls[-1] * if_called + goes_out * (kept - _LOSING))
            goes_on *= 1 - calls[-1] - goes_out
            size, pile = 1, pile + 1
        can_follow = left.pop(rank, 0)
        back_to_me = _worth(left) if can_follow else kept - _BEING_STUCK
        play = Play(cards=cards, rank=rank)
        advice = Advice(play, "bluff", 1 - calls[0]) if is_a_lie else Advice(play, "truth")
        return value + goes_on * back_to_me, advice

    def of_calling(self) -> tuple[float, Advice]:
        lie, rank = self._reading.chance_of_a_lie(), self._public.rank
        assert rank is not None
        right = _worth(self._held) + self._setback(self._rivals[-1])
        wrong = self._after_taking(rank, sum(self._strays[:-1]))
        return lie * right + (1 - lie) * wrong, Advice(Challenge(), "lie", lie)

    def _after_taking(self, rank: str, strays: float) -> float:
        hand = self._held + self._mine_in_the_pile
        if others := self._public.pile_size - self._mine_in_the_pile.total():
            hand[rank] += others
        return _worth(hand) - _A_STRAY * strays + _THE_LEAD

    def _setback(self, seat: int) -> float:
        """The worth of their taking the pile: more, the nearer they are to going out."""
        return _A_SETBACK * (1 + sum(self._strays)) / (1 + self._public.hand_sizes[seat])


def _worth(hand: Counter[str]) -> float:
    return -len(hand) - _A_CARD * hand.total() if hand else _WINNING
