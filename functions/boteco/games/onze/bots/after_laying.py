"""How `sharp` lays its contract and plays on: it aims to go out, or else to hold few points."""

from collections.abc import Sequence
from itertools import islice

from boteco.games.cards import JOKER, Card, Cards, without
from boteco.games.onze.bots.knowledge import Knowledge
from boteco.games.onze.bots.layoffs import Outlet, find_outlets, lay_off
from boteco.games.onze.contracts import all_contracts
from boteco.games.onze.melds import POINTS, Meld, total_points
from boteco.games.onze.moves import Discard, Extend, Group, Lay

_CONTRACTS_TRIED = 60
# Costs, in points: of a card that cannot be laid off, less for each card that would open a way for
# it, and of a discard that helps a rival.
_STUCK_COST = 10
_NEAR_FIT_DISCOUNT = 3
_HELP_COST = 6
# A joker is kept only while the danger of the round's end is below this.
_MAX_DANGER_TO_KEEP_JOKER = 0.15


def best_contract(hand: Cards, seat: int, knowledge: Knowledge) -> Lay | None:
    public = knowledge.public

    def cost_after(groups: list[Group]) -> float:
        laid = [Meld(seat, group.kind, tuple(group.cards)) for group in groups]
        rest = without(hand, [card for meld in laid for card in meld.cards])
        outlets = [*knowledge.outlets, *find_outlets(laid)]
        stuck = _stuck_cards(rest, outlets)
        useful_cards = sum(knowledge.supply[outlet.cards[0]] for outlet in outlets)
        stuck_cost = sum(_stuck_cost(card, outlets, knowledge) for card in stuck)
        return stuck_cost - useful_cards / 2 + total_points(rest) / 10

    contracts = islice(all_contracts(hand, public.contract, public.options), _CONTRACTS_TRIED)
    best = min(contracts, key=cost_after, default=None)
    return Lay(melds=best) if best else None


def is_worth_taking(hand: Cards, offer: Card, knowledge: Knowledge) -> bool:
    """Tells whether the offer is better than the average card of the stock."""
    if knowledge.is_harmless(offer) or is_worth_claiming(hand, offer, knowledge):
        return True
    cost = {card: _stuck_cost(card, knowledge.outlets, knowledge) for card in knowledge.supply}
    worst = max((cost[card] for card in _stuck_cards(hand, knowledge.outlets)), default=0)
    gains = sum(
        copies * (worst if knowledge.is_harmless(card) else max(0, worst - cost[card]))
        for card, copies in knowledge.supply.items()
    )
    return worst - cost[offer] > gains / sum(knowledge.supply.values())


def is_worth_claiming(hand: Cards, offer: Card, knowledge: Knowledge) -> bool:
    """A claim is worth making only if it lets another card be laid off."""
    outlets = knowledge.outlets
    return len(_stuck_cards((*hand, offer), outlets)) < len(_stuck_cards(hand, outlets))


def best_extension(hand: Cards, seat: int, knowledge: Knowledge) -> Extend | None:
    public = knowledge.public
    if len(hand) == 1:
        return None
    outlets = [
        outlet
        for outlet in knowledge.outlets
        if not (public.just_melded and public.melds[outlet.meld].seat == seat)
    ]
    for outlet, card in lay_off(hand, outlets).plays:
        return Extend(meld=outlet.meld, card=card, end=outlet.end)
    may_bridge_later = (
        knowledge.danger < _MAX_DANGER_TO_KEEP_JOKER and len(_stuck_cards(hand, outlets)) > 1
    )
    if JOKER not in hand or may_bridge_later:
        return None
    places = [outlet for outlet in outlets if outlet.takes_jokers or JOKER in outlet.cards]
    for outlet in sorted(places, key=lambda outlet: knowledge.supply[outlet.cards[0]]):
        return Extend(meld=outlet.meld, card=JOKER, end=outlet.end)
    return None


def best_discard(hand: Cards, knowledge: Knowledge) -> Discard:
    def gain(card: Card) -> float:
        help_cost = _HELP_COST * knowledge.help_to_rivals(card)
        return _stuck_cost(card, knowledge.outlets, knowledge) - help_cost

    with_points = [card for card in hand if POINTS[card]]
    return Discard(card=max(_stuck_cards(hand, knowledge.outlets) or with_points or hand, key=gain))


def _stuck_cards(hand: Cards, outlets: Sequence[Outlet]) -> list[Card]:
    """Lists the cards that keep this hand from going out."""
    jokers_go = any(outlet.takes_jokers for outlet in outlets)
    remaining_hand = lay_off(hand, outlets).remaining_hand
    return [card for card in remaining_hand if POINTS[card] and not (card == JOKER and jokers_go)]


def _stuck_cost(card: Card, outlets: Sequence[Outlet], knowledge: Knowledge) -> float:
    bridges = sum(
        knowledge.supply[outlet.cards[0]] + knowledge.supply[JOKER] / 2
        for outlet in outlets
        if outlet.takes_jokers and card in outlet.cards[1:2]
    )
    discount = _NEAR_FIT_DISCOUNT * min(bridges, 3) * (1 - knowledge.danger)
    return _STUCK_COST + POINTS[card] - discount
