"""Finds the round's contract in a hand. It needs only that hand, so bots and screens use it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from boteco.core.errors import Refusal
from boteco.games.cards import JOKER, RANKS, SUITS, Card, Cards, without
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


def arrange(cards: Sequence[Card], options: Options) -> Group:
    """Orders cards as a meld, preferring the order given. Raises a `Refusal` if none works."""
    kind: Kind = "set" if len(cards) == MELD_SIZES["set"] else "run"
    orders = permutations(cards) if len(cards) == MELD_SIZES["run"] else [tuple(cards)]
    for order in orders:
        try:
            require_valid_meld(kind, order, options)
        except Refusal as refusal:
            reason = refusal
        else:
            return Group(kind=kind, cards=list(order))
    raise reason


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
