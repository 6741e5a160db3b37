"""`random` and `steady`."""

from random import Random

from boteco.games.cards import JOKER, Card, Cards, sort_cards
from boteco.games.game import PrivateView
from boteco.games.onze.bots.plans import Plan, nearest_plans
from boteco.games.onze.choices import contract_for, places_for
from boteco.games.onze.melds import POINTS, ends_taking
from boteco.games.onze.moves import Claim, Deal, Discard, Draw, Extend, Lay, Move
from boteco.games.onze.views import Public

# Past this, a claim is more points to be caught with than help.
_FULL_HAND = 15


def at_random(public: Public, private: PrivateView, chance: Random) -> Move | None:
    """It does lay whatever it can, or its rounds would never end."""
    if private.seat not in public.turn:
        return Claim(card=public.discard) if public.discard and chance.random() < 0.15 else None
    if public.phase == "deal":
        return Deal()
    if public.phase == "draw":
        return Draw(source="discard" if chance.random() < 0.25 else "stock")
    return lay_or_extend(public, private) or Discard(card=chance.choice(private.cards))


def steady(public: Public, private: PrivateView, chance: Random) -> Move | None:
    """Collects towards the nearest contract, and throws the dearest card that it can spare."""
    if public.phase == "deal":
        return Deal()
    offer, has_melded = public.discard, public.has_melded(private.seat)
    if private.seat not in public.turn:
        has_room = not has_melded and len(private.cards) < _FULL_HAND
        if offer and (_is_deadlocked(public) or (has_room and _wants(public, private, offer))):
            return Claim(card=offer)
        return None
    if public.phase == "draw":
        return Draw(source="discard" if offer and _wants(public, private, offer) else "stock")
    if move := lay_or_extend(public, private):
        return move
    spare = private.cards if has_melded else _spare(_plans_for(public, private.cards)[0])
    return Discard(card=max(spare or private.cards, key=lambda c: POINTS[c] + 3 * chance.random()))


def lay_or_extend(public: Public, private: PrivateView) -> Lay | Extend | None:
    if not public.has_melded(private.seat):
        return contract_for(public, private)
    for card in sorted(private.cards, key=lambda card: (card == JOKER, -POINTS[card])):
        for meld, end in places_for(public, private.seat, card):
            return Extend(meld=meld, card=card, end=end)
    return None


def _plans_for(public: Public, hand: Cards) -> tuple[Plan, ...]:
    return nearest_plans(sort_cards(hand), public.contract, public.options.max_run_jokers)


def _is_deadlocked(public: Public) -> bool:
    """The same useless cards keep coming round. Claiming them empties the stock and ends it."""
    return public.restocks >= 4


def _fits_a_meld(public: Public, card: Card) -> bool:
    return any(ends_taking(meld, card) for meld in public.melds)


def _wants(public: Public, private: PrivateView, card: Card) -> bool:
    if public.has_melded(private.seat):
        return POINTS[card] == 0 or _fits_a_meld(public, card)
    return any(card in plan.wanted for plan in _plans_for(public, private.cards))


def _spare(plan: Plan) -> Cards:
    return tuple(card for card in plan.spare if card != JOKER) or plan.spare
