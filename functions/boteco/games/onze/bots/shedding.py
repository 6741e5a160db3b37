"""`sharp` with its contract in hand or on the table: going out, or being caught with little."""

from collections.abc import Sequence
from itertools import islice

from boteco.games.cards import JOKER, Card, Cards, without
from boteco.games.onze.bots.layoffs import Outlet, lay_off, outlets_of
from boteco.games.onze.bots.reading import Reading
from boteco.games.onze.contracts import all_contracts
from boteco.games.onze.melds import POINTS, Meld, total_points
from boteco.games.onze.moves import Discard, Extend, Group, Lay

_CONTRACTS_TRIED = 60
# In points.
_STUCK = 10
_NEARLY_FITS = 3
_GIFT = 6
_SAFE_FOR_A_JOKER = 0.15


def best_contract(hand: Cards, seat: int, reading: Reading) -> Lay | None:
    public = reading.public

    def burden_after(groups: list[Group]) -> float:
        laid = [Meld(seat, group.kind, tuple(group.cards)) for group in groups]
        rest = without(hand, [card for meld in laid for card in meld.cards])
        outlets = [*reading.outlets, *outlets_of(laid)]
        stuck = _stuck(rest, outlets)
        outs = sum(reading.supply[outlet.cards[0]] for outlet in outlets)
        return (
            sum(_cost(card, outlets, reading) for card in stuck)
            - outs / 2
            + total_points(rest) / 10
        )

    contracts = islice(all_contracts(hand, public.contract, public.options), _CONTRACTS_TRIED)
    best = min(contracts, key=burden_after, default=None)
    return Lay(melds=best) if best else None


def is_worth_a_turn(hand: Cards, offer: Card, reading: Reading) -> bool:
    """Whether the offer does better than the average card of the stock."""
    if reading.is_free(offer) or is_worth_a_claim(hand, offer, reading):
        return True
    cost = {card: _cost(card, reading.outlets, reading) for card in reading.supply}
    worst = max((cost[card] for card in _stuck(hand, reading.outlets)), default=0)
    gains = sum(
        copies * (worst if reading.is_free(card) else max(0, worst - cost[card]))
        for card, copies in reading.supply.items()
    )
    return worst - cost[offer] > gains / sum(reading.supply.values())


def is_worth_a_claim(hand: Cards, offer: Card, reading: Reading) -> bool:
    """Only if it opens the way for another card."""
    return len(_stuck((*hand, offer), reading.outlets)) < len(_stuck(hand, reading.outlets))


def extension(hand: Cards, seat: int, reading: Reading) -> Extend | None:
    public = reading.public
    if len(hand) == 1:
        return None
    outlets = [
        outlet
        for outlet in reading.outlets
        if not (public.just_melded and public.melds[outlet.meld].seat == seat)
    ]
    for outlet, card in lay_off(hand, outlets).steps:
        return Extend(meld=outlet.meld, card=card, end=outlet.end)
    may_bridge_later = reading.danger < _SAFE_FOR_A_JOKER and len(_stuck(hand, outlets)) > 1
    if JOKER not in hand or may_bridge_later:
        return None
    places = [outlet for outlet in outlets if outlet.takes_jokers or JOKER in outlet.cards]
    for outlet in sorted(places, key=lambda outlet: reading.supply[outlet.cards[0]]):
        return Extend(meld=outlet.meld, card=JOKER, end=outlet.end)
    return None


def discard(hand: Cards, reading: Reading) -> Discard:
    def relief(card: Card) -> float:
        return _cost(card, reading.outlets, reading) - _GIFT * reading.help_to_rivals(card)

    counting = [card for card in hand if POINTS[card]]
    return Discard(card=max(_stuck(hand, reading.outlets) or counting or hand, key=relief))


def _stuck(hand: Cards, outlets: Sequence[Outlet]) -> list[Card]:
    """The cards that keep this hand from going out."""
    jokers_go = any(outlet.takes_jokers for outlet in outlets)
    left = lay_off(hand, outlets).left
    return [card for card in left if POINTS[card] and not (card == JOKER and jokers_go)]


def _cost(card: Card, outlets: Sequence[Outlet], reading: Reading) -> float:
    bridges = sum(
        reading.supply[outlet.cards[0]] + reading.supply[JOKER] / 2
        for outlet in outlets
        if outlet.takes_jokers and card in outlet.cards[1:2]
    )
    return _STUCK + POINTS[card] - _NEARLY_FITS * min(bridges, 3) * (1 - reading.danger)
