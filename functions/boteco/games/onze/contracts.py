"""Finds the round's contract in a hand. It needs only that hand, so bots and screens use it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, permutations

from boteco.core.errors import Refusal
from boteco.games.cards import JOKER, RANKS, SUITS, Card, Cards, rank_of, suit_of, without
from boteco.games.onze.melds import MELD_SIZES, RUN_RANKS, require_valid_meld
from boteco.games.onze.moves import Group, Kind, Options

SHAPES: dict[Kind, list[Cards]] = {
    "run": [
        tuple(rank + suit for rank in RUN_RANKS[low : low + 4])
        for suit in SUITS
        for low in range(len(RUN_RANKS) - 3)
    ],
    "set": [
        *(tuple(rank + s for s in suits) for rank in RANKS for suits in combinations(SUITS, 3)),
        (JOKER,) * 3,
    ],
}
"""Every meld that can be laid, before jokers stand in for anything."""


def find_contract(hand: Cards, kinds: Sequence[Kind], options: Options) -> list[Group] | None:
    """Returns one way to lay these kinds of meld, if there is any. The search is exhaustive."""
    return next(all_contracts(hand, kinds, options), None)


def all_contracts(hand: Cards, kinds: Sequence[Kind], options: Options) -> Iterator[list[Group]]:
    if not kinds:
        yield []
        return
    for cards in _melds_in(hand, kinds[-1], options):
        for rest in all_contracts(without(hand, cards), kinds[:-1], options):
            yield [*rest, Group(kind=kinds[-1], cards=list(cards))]


def arrange(
    cards: Sequence[Card], options: Options, needed: Collection[Kind] = ("set", "run")
) -> Group:
    """Orders cards as a meld of a kind that is still `needed`, preferring the order given.

    If none works, it raises the `Refusal` for the meld that the player was most likely making.
    """
    if not needed:
        raise Refusal("contract_complete", "The contract needs no more melds.")
    kind = _intended_kind(cards, needed)
    if kind == "set" and kind not in needed:
        raise Refusal("set_not_needed", "What is left of the contract has no set.")
    if kind == "run" and kind not in needed:
        raise Refusal("run_not_needed", "What is left of the contract has no run.")
    if kind == "set" and len(cards) != MELD_SIZES[kind]:
        raise Refusal("set_size", "A set is laid with exactly three cards.")
    if kind == "run" and len(cards) != MELD_SIZES[kind]:
        raise Refusal("run_size", "A run is laid with exactly four cards.")
    refusals = []
    for order in permutations(cards):
        try:
            require_valid_meld(kind, order, options)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return Group(kind=kind, cards=list(order))
    # Most orders of any four cards are out of order, so another reason says more.
    raise min(refusals, key=lambda refusal: refusal.code == "run_order")


def _intended_kind(cards: Sequence[Card], needed: Collection[Kind]) -> Kind:
    """Goes by what the cards share, then by what is needed, then by how many they are."""
    naturals = {card for card in cards if card != JOKER}
    if len(naturals) > 1 and len(set(map(rank_of, naturals))) == 1:
        return "set"
    if len(naturals) > 1 and len(set(map(suit_of, naturals))) == 1:
        return "run"
    for kind in needed:
        if set(needed) == {kind} or len(cards) == MELD_SIZES[kind]:
            return kind
    raise Refusal("meld_size", "A set is laid with three cards, and a run with four.")


def _melds_in(hand: Cards, kind: Kind, options: Options) -> Iterator[Cards]:
    """Yields the melds of one kind that a hand holds, those with the fewest jokers first."""
    held, jokers = set(hand), hand.count(JOKER)
    if kind == "set":
        sets = (shape for shape in SHAPES["set"] if held.issuperset(shape))
        yield from (shape for shape in sets if shape[0] != JOKER or jokers >= len(shape))
        return
    for joker_count in range(min(jokers, options.max_run_jokers) + 1):
        for shape in SHAPES["run"]:
            for naturals in combinations([card for card in shape if card in held], 4 - joker_count):
                yield tuple(card if card in naturals else JOKER for card in shape)
