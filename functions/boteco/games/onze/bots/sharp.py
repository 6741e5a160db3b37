"""The `sharp` bot and its hints: it builds towards the contract, then sheds points."""

from random import Random

from boteco.core.models import Input
from boteco.games.bots import Advice
from boteco.games.cards import Card, Cards
from boteco.games.onze.bots.after_laying import (
    best_contract,
    best_discard,
    best_extension,
    is_worth_claiming,
    is_worth_taking,
)
from boteco.games.onze.bots.before_laying import HandValue
from boteco.games.onze.bots.knowledge import Knowledge
from boteco.games.onze.contracts import find_contract
from boteco.games.onze.moves import Claim, Deal, Discard, Draw
from boteco.games.onze.views import Public, Recall

# Costs, on the scale of `HandValue.value`: of giving up a draw from the stock, of holding a claimed
# card, and of a discard that helps a rival.
_TAKE_COST = 0.7
_CLAIM_COST = 0.35
_HELP_COST = 0.4
# By then the same useless cards keep coming round. Claiming them runs the stock out, which ends it.
_RESTOCKS_TO_GIVE_UP = 6


def sharp(public: Public, recall: Recall, rng: Random) -> Input | None:
    if recall.seat in public.turn:
        return advise(public, recall, rng).move
    offer = public.discard
    if offer and _should_claim(recall, offer, Knowledge(public, recall)):
        return Claim(card=offer)
    return None


def advise(public: Public, recall: Recall, _rng: Random) -> Advice:
    if public.phase == "deal":
        return Advice(Deal(), "no_choice")
    knowledge, offer = Knowledge(public, recall), public.discard
    hand, seat = recall.cards, recall.seat
    if public.phase == "draw":
        if offer and _should_take(recall, offer, knowledge):
            return Advice(Draw(source="discard"), "worth_a_turn")
        return Advice(Draw(source="stock"), "not_worth_a_turn")
    if not public.has_melded(seat):
        if lay := best_contract(hand, seat, knowledge):
            return Advice(lay, "leaves_least")
        return Advice(_least_needed_discard(hand, knowledge), "least_needed")
    if extension := best_extension(hand, seat, knowledge):
        return Advice(extension, "one_fewer")
    return Advice(best_discard(hand, knowledge), "costs_most")


def _should_claim(recall: Recall, offer: Card, knowledge: Knowledge) -> bool:
    public, hand = knowledge.public, recall.cards
    if public.restocks >= _RESTOCKS_TO_GIVE_UP:
        return True
    if public.has_melded(recall.seat):
        return is_worth_claiming(hand, offer, knowledge)
    gain = HandValue((*hand, offer), knowledge).value - HandValue(hand, knowledge).value
    cost = 0 if knowledge.is_harmless(offer) else _CLAIM_COST
    return gain > cost or _completes_contract(hand, offer, public)


def _should_take(recall: Recall, offer: Card, knowledge: Knowledge) -> bool:
    public, hand = knowledge.public, recall.cards
    if public.has_melded(recall.seat):
        return is_worth_taking(hand, offer, knowledge)
    with_offer = HandValue((*hand, offer), knowledge)
    gain = max(map(with_offer.value_without, hand)) - HandValue(hand, knowledge).value
    return gain > _TAKE_COST or _completes_contract(hand, offer, public)


def _completes_contract(hand: Cards, offer: Card, public: Public) -> bool:
    with_offer = find_contract((*hand, offer), public.contract, public.options)
    return bool(with_offer) and not find_contract(hand, public.contract, public.options)


def _least_needed_discard(hand: Cards, knowledge: Knowledge) -> Discard:
    hand_value = HandValue(hand, knowledge)

    def value_after(card: Card) -> float:
        return hand_value.value_without(card) - _HELP_COST * knowledge.help_to_rivals(card)

    return Discard(card=max(hand, key=value_after))
