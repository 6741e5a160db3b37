"""`sharp`: keep the hand with the best ways to the contract, and shed points when time is short."""

from random import Random

from boteco.core.models import Input
from boteco.games.bots import Advice
from boteco.games.cards import Card, Cards
from boteco.games.onze.bots import shedding
from boteco.games.onze.bots.prospects import Prospects
from boteco.games.onze.bots.reading import Reading
from boteco.games.onze.contracts import find_contract
from boteco.games.onze.moves import Claim, Deal, Discard, Draw
from boteco.games.onze.views import Public, Recall

# What each of these is worth, on the scale of `Prospects.worth`.
_A_TURN = 0.7
_A_CLAIM = 0.35
_A_GIFT = 0.4
# By then the same useless cards keep coming round. Claiming them empties the stock and ends it.
_RESTOCKS_TO_GIVE_UP = 6


def sharp(public: Public, recall: Recall, chance: Random) -> Input | None:
    if recall.seat in public.turn:
        return advise(public, recall, chance).move
    offer = public.discard
    return Claim(card=offer) if offer and _claims(recall, offer, Reading(public, recall)) else None


def advise(public: Public, recall: Recall, _chance: Random) -> Advice:
    if public.phase == "deal":
        return Advice(Deal(), "no_choice")
    reading, offer = Reading(public, recall), public.discard
    hand, seat = recall.cards, recall.seat
    if public.phase == "draw":
        if offer and _takes(recall, offer, reading):
            return Advice(Draw(source="discard"), "worth_a_turn")
        return Advice(Draw(source="stock"), "not_worth_a_turn")
    if not public.has_melded(seat):
        if lay := shedding.best_contract(hand, seat, reading):
            return Advice(lay, "leaves_least")
        return Advice(_discard(hand, reading), "least_needed")
    if extension := shedding.extension(hand, seat, reading):
        return Advice(extension, "one_fewer")
    return Advice(shedding.discard(hand, reading), "costs_most")


def _claims(recall: Recall, offer: Card, reading: Reading) -> bool:
    if reading.public.restocks >= _RESTOCKS_TO_GIVE_UP:
        return True
    if reading.public.has_melded(recall.seat):
        return shedding.is_worth_a_claim(recall.cards, offer, reading)
    now, then = Prospects(recall.cards, reading), Prospects((*recall.cards, offer), reading)
    price = 0 if reading.is_free(offer) else _A_CLAIM
    return then.worth - now.worth > price or _completes(recall.cards, offer, reading.public)


def _takes(recall: Recall, offer: Card, reading: Reading) -> bool:
    if reading.public.has_melded(recall.seat):
        return shedding.is_worth_a_turn(recall.cards, offer, reading)
    now, then = Prospects(recall.cards, reading), Prospects((*recall.cards, offer), reading)
    gain = max(map(then.worth_without, recall.cards)) - now.worth
    return gain > _A_TURN or _completes(recall.cards, offer, reading.public)


def _completes(hand: Cards, offer: Card, public: Public) -> bool:
    with_it = find_contract((*hand, offer), public.contract, public.options)
    return bool(with_it) and not find_contract(hand, public.contract, public.options)


def _discard(hand: Cards, reading: Reading) -> Discard:
    prospects = Prospects(hand, reading)

    def worth_after(card: Card) -> float:
        return prospects.worth_without(card) - _A_GIFT * reading.help_to_rivals(card)

    return Discard(card=max(hand, key=worth_after))
