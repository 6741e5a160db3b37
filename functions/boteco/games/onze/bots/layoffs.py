"""Laying off: getting rid of cards by extending the melds on the table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boteco.games.cards import JOKER, Card, Cards, without
from boteco.games.onze.melds import POINTS, Meld, cards_beyond
from boteco.games.onze.moves import End

_ENDS: tuple[End, ...] = ("high", "low")


class Outlet(NamedTuple):
    """A place where a meld can grow."""

    meld: int
    end: End
    cards: Cards
    """The cards that it would take, in order."""
    takes_jokers: bool


class Layoffs(NamedTuple):
    plays: list[tuple[Outlet, Card]]
    remaining_hand: Cards


def find_outlets(melds: Sequence[Meld]) -> list[Outlet]:
    outlets = []
    for number, meld in enumerate(melds):
        if meld.kind == "run":
            outlets += [Outlet(number, end, cards_beyond(meld.cards, end), True) for end in _ENDS]
        else:
            outlets += [
                Outlet(number, "high", (card, card), False) for card in dict.fromkeys(meld.cards)
            ]
    return [outlet for outlet in outlets if outlet.cards]


def lay_off(hand: Cards, outlets: Iterable[Outlet]) -> Layoffs:
    """Lays off every card worth points that can go, with as few jokers as will fill the gaps."""
    plays: list[tuple[Outlet, Card]] = []
    remaining = list(outlets)
    for jokers in range(hand.count(JOKER) + 1):
        for index, outlet in enumerate(remaining):
            if chain := _longest_chain(hand, outlet, min(jokers, hand.count(JOKER))):
                plays += [(outlet, card) for card in chain]
                hand = without(hand, chain)
                remaining[index] = outlet._replace(cards=outlet.cards[len(chain) :])
    return Layoffs(plays, hand)


def _longest_chain(hand: Cards, outlet: Outlet, jokers: int) -> list[Card]:
    """Returns the cards that can go on one outlet, as far as the last that is worth laying off."""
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
