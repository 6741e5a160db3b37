"""Cards as text: rank then suit, such as `4d`, `10s` or `Qh`."""

from collections.abc import Collection
from typing import Annotated

from pydantic import StringConstraints

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("d", "s", "h", "c")

Card = Annotated[str, StringConstraints(pattern=r"^(([2-9AJQK]|10)[dshc]|joker)$")]
Cards = tuple[Card, ...]


def rank_of(card: Card) -> str:
    return card[:-1]


def suit_of(card: Card) -> str:
    return card[-1]


def plain_pack(ranks: Collection[str]) -> Cards:
    """One card of each suit in these ranks, in the plain order that records rely on."""
    return tuple(rank + suit for rank in RANKS if rank in ranks for suit in SUITS)
