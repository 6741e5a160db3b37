"""`sharp`: keep the hand with the most ways to the contract, and shed points when time is short."""

from collections import Counter
from random import Random

from boteco.bots.onze.basic import fits_a_meld, is_deadlocked, lay_something, plans_for
from boteco.games.cards import JOKER, Card, Cards, without
from boteco.games.onze.melds import PACK, POINTS, points
from boteco.games.onze.moves import Claim, Deal, Discard, Draw, Move
from boteco.games.onze.views import Public
from boteco.games.protocol import PrivateView

_COPIES = Counter(PACK)
# In points: what a card short of the contract costs, and what each card that would mend it saves.
_A_CARD_MISSING = 22
_AN_OUT = 0.9
_DISCARDS_TRIED = 8


def sharp(public: Public, private: PrivateView, chance: Random) -> Move | None:
    if public.phase == "deal":
        return Deal()
    judge, hand, offer = _Judge(public, private.seat), private.cards, public.discard
    if private.seat not in public.turn:
        if offer and (
            is_deadlocked(public) or judge.burden((*hand, offer)) + 7 < judge.burden(hand)
        ):
            return Claim(card=offer)
        return None
    if public.phase == "draw":
        return Draw(source="discard" if offer and judge.is_worth_a_turn(hand, offer) else "stock")
    if move := lay_something(public, private):
        return move
    dearest = sorted(set(judge.spare(hand)), key=lambda card: (-POINTS[card], card))[
        :_DISCARDS_TRIED
    ]
    return Discard(
        card=min(dearest, key=lambda card: judge.after_discard(hand, card) + chance.random())
    )


class _Judge:
    def __init__(self, public: Public, seat: int) -> None:
        self._public, self._has_melded = public, public.has_melded(seat)
        self._laid = Counter(card for meld in public.melds for card in meld.cards)
        threats = [
            n
            for other, n in enumerate(public.hand_sizes)
            if other != seat and public.has_melded(other)
        ]
        self._feeds_a_rival = bool(threats)
        self._danger = min(1.0, 1.6 / min(threats)) if threats else 0.08

    def burden(self, hand: Cards) -> float:
        """Roughly the points that this hand will cost by the end of the round."""
        if self._has_melded:
            stuck = [card for card in hand if POINTS[card] and not fits_a_meld(self._public, card)]
            return points(stuck) + 5 * len(stuck)
        plans = plans_for(self._public, hand)
        wanted = {card for plan in plans for card in plan.wanted}
        outs = sum(max(0, _COPIES[card] - self._laid[card] - hand.count(card)) for card in wanted)
        missing = plans[0].missing
        distance = _A_CARD_MISSING * missing - (
            _AN_OUT * min(outs, 20) if missing else _A_CARD_MISSING
        )
        leftovers = min(points(plan.spare) for plan in plans)
        return (1 - self._danger / 2) * distance + self._danger * points(hand) + 0.25 * leftovers

    def is_worth_a_turn(self, hand: Cards, offer: Card) -> bool:
        if self._has_melded:
            return not POINTS[offer] or fits_a_meld(self._public, offer)
        before, after = (
            plans_for(self._public, each)[0].missing for each in (hand, (*hand, offer))
        )
        return after < before or offer == JOKER

    def spare(self, hand: Cards) -> Cards:
        if self._has_melded or self._danger > 0.7:
            return hand
        return tuple(card for plan in plans_for(self._public, hand) for card in plan.spare) or hand

    def after_discard(self, hand: Cards, card: Card) -> float:
        rest = without(hand, [card])
        if not points(rest):
            return -1000
        is_a_gift = card == JOKER or (
            self._feeds_a_rival and (not POINTS[card] or fits_a_meld(self._public, card))
        )
        return self.burden(rest) + 5 * is_a_gift
