"""`sharp`: imagine the unseen cards in ways that fit the bids, and play each choice out."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from random import Random

from boteco.bots.fodinha.rollout import play_out
from boteco.games.cards import Card
from boteco.games.fodinha.moves import Bid, Deal, Move, Play
from boteco.games.fodinha.tricks import PACK, strength
from boteco.games.fodinha.views import Private, Public
from boteco.model import Input

# The budget is cards played in imagination, not seconds, so that a seed gives the same game.
CARDS_IMAGINED = 30_000
_MOST_SAMPLES = 300
_COST_OF_A_DEAL = 30
_BIDS_TRIED = 4
_SWAPS_A_SAMPLE = 6
_BID_SPREAD = 0.45
# Lives are a race, so between near equals it is worth costing the others one.
_SPITE = 0.35
_STRENGTHS = 44


def sharp(public: Public, private: Private, chance: Random) -> Move:
    if public.phase == "deal":
        return Deal()
    if public.phase == "play" and public.blind:
        return Play()
    round_ = _Round(public, private)
    choices = round_.choices()
    choices = choices[:_BIDS_TRIED] if public.phase == "bid" else choices
    # Each heat drops the worse half, so that most of the budget goes on the close calls.
    heats = max(1, math.ceil(math.log2(len(choices))))
    totals = dict.fromkeys(choices, 0.0)
    while len(choices) > 1:
        samples = round_.samples_within(CARDS_IMAGINED // heats, len(choices))
        for choice, cost in zip(
            choices, round_.costs(choices, samples, chance, _SPITE), strict=True
        ):
            totals[choice] += cost * samples
        choices = sorted(choices, key=totals.__getitem__)[: math.ceil(len(choices) / 2)]
    return choices[0]


def costs(public: Public, private: Private, chance: Random) -> list[tuple[Input, float]]:
    """The lives that each possible move is expected to lose, from this seat's views alone."""
    if public.phase == "deal" or (public.phase == "play" and public.blind):
        return []
    round_ = _Round(public, private)
    choices = round_.choices()
    priced = list(
        zip(
            choices,
            round_.costs(
                choices, round_.samples_within(2 * CARDS_IMAGINED, len(choices)), chance, 0
            ),
            strict=True,
        )
    )
    if public.phase == "bid":
        return [*priced]
    by_strength = {
        round_.strength(m.card): cost for m, cost in priced if isinstance(m, Play) and m.card
    }
    return [(Play(card=card), by_strength[round_.strength(card)]) for card in private.cards]


class _Round:
    """The round as one seat knows it. Players are numbered from 0 among the living."""

    def __init__(self, public: Public, private: Private) -> None:
        assert public.vira is not None
        self._public, self._private, self._vira = public, private, public.vira
        self._seats = [seat for seat, lives in enumerate(public.lives) if lives]
        self._me = self._seats.index(private.seat)
        self._known = {self._seats.index(each.seat): [each.card] for each in private.others}
        if not public.blind:
            self._known[self._me] = list(private.cards)
        seen = {public.vira, *public.played, *(c for hand in self._known.values() for c in hand)}
        self._unseen = sorted(self.strength(card) for card in PACK if card not in seen)
        rivals, unseen = len(self._seats) - 1, max(1, len(self._unseen))
        beats = [bisect_left(self._unseen, mine) / unseen for mine in range(_STRENGTHS)]
        self._odds_by_turn = [[p ** (rivals - turn) for p in beats] for turn in range(rivals + 1)]
        self._odds = self._odds_by_turn[0]
        self._trick = [self.strength(each.card) for each in public.trick]
        first_bidder = self._seats.index(public.dealer) + 1
        self._leader = (
            first_bidder if public.phase == "bid" else self._me - len(self._trick)
        ) % len(self._seats)
        self._needs = [
            None if (bid := public.bids[s]) is None else bid - public.tricks[s] for s in self._seats
        ]

    def strength(self, card: Card) -> int:
        return strength(card, self._vira, self._public.options.ties)

    def choices(self) -> list[Bid | Play]:
        """Bids with the likeliest first, or one card of each strength."""
        if self._public.phase == "play":
            return [
                Play(card=card)
                for card in {self.strength(c): c for c in self._private.cards}.values()
            ]
        hope = self._hope([self.strength(card) for card in self._private.cards])
        bids = sorted(
            self._public.bids_open_to(self._private.seat), key=lambda bid: abs(bid - hope)
        )
        return [Bid(tricks=bid) for bid in bids]

    def samples_within(self, budget: int, choices: int) -> int:
        held, players = max(1, len(self._private.cards)), len(self._seats)
        # A card takes longer to choose from a bigger hand.
        a_sample = _COST_OF_A_DEAL + players + choices * (players * held * (1 + held / 12) + 6)
        return min(_MOST_SAMPLES, max(2, int(budget / a_sample)))

    def costs(
        self, choices: list[Bid | Play], samples: int, chance: Random, spite: float
    ) -> list[float]:
        me, lives = self._me, [self._public.lives[seat] for seat in self._seats]
        ties_cancel = self._public.options.ties == "cancel"
        totals = [0.0] * len(choices)
        for deal in self._deals(samples, chance):
            wants = [
                round(self._hope(hand)) if n is None else n
                for n, hand in zip(self._needs, deal, strict=True)
            ]
            for number, choice in enumerate(choices):
                hands, needs, trick = [hand[:] for hand in deal], wants[:], self._trick[:]
                if isinstance(choice, Bid):
                    needs[me] = choice.tricks
                else:
                    trick.append(self.strength(choice.card or ""))
                    hands[me].remove(trick[-1])
                play_out(
                    hands, needs, trick, self._leader, self._odds_by_turn, ties_cancel=ties_cancel
                )
                lost = list(map(min, map(abs, needs), lives))
                totals[number] += lost[me] - spite * (sum(lost) - lost[me]) / (len(lost) - 1)
        return [total / samples for total in totals]

    def _deals(self, count: int, chance: Random) -> Iterator[list[list[int]]]:
        """Fresh deals, each nudged by a few swaps towards hands that explain their bids."""
        held, players = max(1, len(self._private.cards)), len(self._seats)
        has_played = {(self._leader + turn) % players for turn in range(len(self._trick))}
        hidden = [player for player in range(players) if player not in self._known]
        for _ in range(count):
            stock = chance.sample(self._unseen, len(self._unseen))
            hands = [
                [self.strength(card) for card in self._known.get(p, ())] for p in range(players)
            ]
            for player in hidden:
                hands[player] = [stock.pop() for _ in range(held - (player in has_played))]
            piles = [stock, *(hands[player] for player in hidden)]
            needs = [
                None,
                *(None if p == self._me or p in has_played else self._needs[p] for p in hidden),
            ]
            for _ in range(_SWAPS_A_SAMPLE):
                self._try_swap(piles, needs, chance)
            yield [sorted(hand) for hand in hands]

    def _try_swap(self, piles: list[list[int]], needs: list[int | None], chance: Random) -> None:
        a, b = (int(chance.random() * len(piles)) for _ in range(2))
        if a == b or not (piles[a] and piles[b]):
            return
        i, j = (int(chance.random() * len(piles[pile])) for pile in (a, b))
        gain, surprise = self._odds[piles[b][j]] - self._odds[piles[a][i]], 0.0
        for pile, change in ((a, gain), (b, -gain)):
            if (need := needs[pile]) is not None:
                off = self._hope(piles[pile]) - need
                surprise += (off + change) ** 2 - off**2
        if surprise <= 0 or chance.random() < math.exp(-surprise / (2 * _BID_SPREAD**2)):
            piles[a][i], piles[b][j] = piles[b][j], piles[a][i]

    def _hope(self, hand: list[int]) -> float:
        return sum(map(self._odds.__getitem__, hand))
