"""Looking for a contract in a hand. It needs only that hand, so bots and screens ask too."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from boteco.core.errors import Refusal
from boteco.games.cards import JOKER, RANKS, SUITS, Card, Cards, without
from boteco.games.onze.melds import LADDER, SIZES, check_new
from boteco.games.onze.moves import Group, Kind, Options

SHAPES: dict[Kind, list[Cards]] = {
    "run": [
        tuple(rank + suit for rank in LADDER[low : low + 4])
        for suit in SUITS
        for low in range(len(LADDER) - 3)
    ],
    "set": [
        *(tuple(rank + s for s in suits) for rank in RANKS for suits in combinations(SUITS, 3)),
        (JOKER,) * 3,
    ],
}
"""Every meld that can be laid, before jokers stand in for anything."""


def find_contract(hand: Cards, kinds: Sequence[Kind], options: Options) -> list[Group] | None:
    """One way to lay these melds, if there is any. The search leaves none out."""
    return next(every_contract(hand, kinds, options), None)


def every_contract(hand: Cards, kinds: Sequence[Kind], options: Options) -> Iterator[list[Group]]:
    if not kinds:
        yield []
        return
    for cards in _melds_in(hand, kinds[-1], options):
        for rest in every_contract(without(hand, cards), kinds[:-1], options):
            yield [*rest, Group(kind=kinds[-1], cards=list(cards))]


def arrange(cards: Sequence[Card], options: Options) -> Group:
    """These cards as a meld, in the order given if that works. Refuses with the reason if not."""
    kind: Kind = "set" if len(cards) == SIZES["set"] else "run"
    orders = permutations(cards) if len(cards) == SIZES["run"] else [tuple(cards)]
    for order in orders:
        try:
            check_new(kind, order, options)
        except Refusal as refusal:
            reason = refusal
        else:
            return Group(kind=kind, cards=list(order))
    raise reason


def _melds_in(hand: Cards, kind: Kind, options: Options) -> Iterator[Cards]:
    """Those with the fewest jokers first."""
    held, jokers = set(hand), hand.count(JOKER)
    if kind == "set":
        sets = (shape for shape in SHAPES["set"] if held.issuperset(shape))
        yield from (shape for shape in sets if shape[0] != JOKER or jokers >= len(shape))
        return
    for wild in range(min(jokers, options.jokers_a_run) + 1):
        for shape in SHAPES["run"]:
            for naturals in combinations([card for card in shape if card in held], 4 - wild):
                yield tuple(card if card in naturals else JOKER for card in shape)
