"""Getting rid of cards on the melds that have been laid."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boteco.games.cards import JOKER, Card, Cards, without
from boteco.games.onze.melds import POINTS, Meld, cards_beyond
from boteco.games.onze.moves import End

_ENDS: tuple[End, ...] = ("high", "low")


class Outlet(NamedTuple):
    meld: int
    end: End
    cards: Cards
    """What it takes, in order."""
    takes_jokers: bool


class Layoffs(NamedTuple):
    steps: list[tuple[Outlet, Card]]
    left: Cards


def outlets_of(melds: Sequence[Meld]) -> list[Outlet]:
    outlets = []
    for number, meld in enumerate(melds):
        if meld.kind == "run":
            outlets += [Outlet(number, end, cards_beyond(meld.cards, end), True) for end in _ENDS]
        else:
            outlets += [Outlet(number, "high", (c, c), False) for c in dict.fromkeys(meld.cards)]
    return [outlet for outlet in outlets if outlet.cards]


def lay_off(hand: Cards, outlets: Iterable[Outlet]) -> Layoffs:
    """Every card worth points that can go, with as few jokers as will bridge the gaps."""
    steps: list[tuple[Outlet, Card]] = []
    remaining = list(outlets)
    for bridge in range(hand.count(JOKER) + 1):
        for place, outlet in enumerate(remaining):
            if chain := _chain(hand, outlet, min(bridge, hand.count(JOKER))):
                steps += [(outlet, card) for card in chain]
                hand = without(hand, chain)
                remaining[place] = outlet._replace(cards=outlet.cards[len(chain) :])
    return Layoffs(steps, hand)


def _chain(hand: Cards, outlet: Outlet, jokers: int) -> list[Card]:
    chain: list[Card] = []
    for card in outlet.cards:
        if hand.count(card) > chain.count(card):
            chain.append(card)
        elif outlet.takes_jokers and chain.count(JOKER) < jokers:
            chain.append(JOKER)
        else:
            break
    while chain and (chain[-1] == JOKER or not POINTS[chain[-1]]):
        chain.pop()
    return chain
