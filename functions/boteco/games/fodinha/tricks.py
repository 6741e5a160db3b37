"""Which card beats which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from boteco.games.cards import SUITS, Card, Cards, make_pack, rank_of, suit_of
from boteco.games.fodinha.moves import Ties

WEAKEST_FIRST = ("4", "5", "6", "7", "Q", "J", "K", "A", "2", "3")
PACK = make_pack(WEAKEST_FIRST)


@dataclass(frozen=True, slots=True)
class SeatCard:
    seat: int
    card: Card


Trick = tuple[SeatCard, ...]


@cache
def manilhas(vira: Card | None) -> Cards:
    """Returns the four trumps, weakest first. With no vira they are the fixed ones."""
    if vira is None:
        return ("7d", "As", "7h", "4c")
    rank = WEAKEST_FIRST[(WEAKEST_FIRST.index(rank_of(vira)) + 1) % len(WEAKEST_FIRST)]
    return tuple(rank + suit for suit in SUITS)


def can_tie(ties: Ties) -> bool:
    """Tells whether two cards can be equal, so that a trick may go to nobody."""
    return ties != "suit"


def strength(card: Card, vira: Card | None, ties: Ties) -> int:
    """Returns a number for comparing cards: higher beats lower, and equal is a tie."""
    is_manilha = card in manilhas(vira)
    rank = len(WEAKEST_FIRST) if is_manilha else WEAKEST_FIRST.index(rank_of(card))
    suit = SUITS.index(suit_of(card)) if is_manilha or ties == "suit" else 0
    return rank * len(SUITS) + suit


def trick_winner(trick: Sequence[SeatCard], vira: Card | None, ties: Ties) -> int | None:
    """Returns the seat that takes these cards, or None if the trick is tied."""
    strengths = [strength(played.card, vira, ties) for played in trick]
    unmatched = [value for value, count in Counter(strengths).items() if count == 1]
    best = max(unmatched if ties == "cancel" else strengths, default=None)
    return trick[strengths.index(best)].seat if best in unmatched else None
