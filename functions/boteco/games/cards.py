"""Playing cards. Each is a string of its rank and its suit, such as `4d`, `10s` or `Qh`."""

from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import StringConstraints

from boteco.core.errors import Refusal

JOKER = "joker"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("d", "s", "h", "c")

Card = Annotated[str, StringConstraints(pattern=r"^(([2-9AJQK]|10)[dshc]|joker)$")]
Rank = Annotated[str, StringConstraints(pattern=r"^([2-9AJQK]|10)$")]
Cards = tuple[Card, ...]


def rank_of(card: Card) -> str:
    return card[:-1]


def suit_of(card: Card) -> str:
    return card[-1]


def make_pack(ranks: Collection[str]) -> Cards:
    """Returns one card of each suit in these ranks, sorted. Records rely on this order."""
    return tuple(rank + suit for rank in RANKS if rank in ranks for suit in SUITS)


def sort_cards(cards: Iterable[Card]) -> Cards:
    """Sorts from ace to king, then by suit, with jokers last."""
    return tuple(sorted(cards, key=_SORT_ORDER.__getitem__))


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """Returns the hand less one copy of each of these cards. Refuses a card that is not in it."""
    rest = list(hand)
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:
        raise Refusal("card_not_held", "You do not hold that card.") from None
    return tuple(rest)


_SORT_ORDER = {card: index for index, card in enumerate((*make_pack(RANKS), JOKER))}
