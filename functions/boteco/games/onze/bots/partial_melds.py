"""Finds the partial melds in a hand, and the cards that each of them lacks."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product, takewhile
from typing import NamedTuple

from boteco.games.cards import JOKER, Card, Cards, rank_of, sort_cards, suit_of, without
from boteco.games.onze.contracts import SHAPES
from boteco.games.onze.melds import cards_beyond
from boteco.games.onze.moves import Kind


class PartialMeld(NamedTuple):
    cards: Cards
    """Held cards, which may include some that would extend the meld once it is laid."""
    gaps: tuple[Cards, ...]
    """Any one of these groups of cards would complete it."""


def find_partial_melds(hand: Cards, kind: Kind, max_run_jokers: int) -> Iterator[PartialMeld]:
    family_of = suit_of if kind == "run" else rank_of
    jokers = min(hand.count(JOKER), max_run_jokers) if kind == "run" else 0
    families: dict[str, list[Card]] = {}
    for card in sort_cards(hand):
        if card != JOKER:
            families.setdefault(family_of(card), []).append(card)
    for family in families.values():
        yield from _partial_melds_of(tuple(family), kind, jokers)


@lru_cache(maxsize=2048)
def _partial_melds_of(family: Cards, kind: Kind, jokers: int) -> tuple[PartialMeld, ...]:
    """A family is the held cards of one suit for runs, and of one rank for sets."""
    found: dict[Cards, set[Cards]] = {}
    for shape in SHAPES[kind]:
        for used, gaps in _fillings(shape, family, jokers):
            found.setdefault(sort_cards(used), set()).add(gaps)
            if len(gaps) <= 1 and (tail := _tail(shape, kind, without(family, _naturals(used)))):
                found.setdefault(sort_cards(used + tail), set()).add(gaps)
    return tuple(
        PartialMeld(cards, ((),) if () in gaps else tuple(sorted(gaps)))
        for cards, gaps in found.items()
    )


def _fillings(shape: Cards, family: Cards, jokers: int) -> Iterator[tuple[Cards, Cards]]:
    """Yields the cards used and the gaps left. A held card may be saved for another meld."""
    if not any(card in family for card in shape):
        return
    wild = [JOKER] if jokers else []
    # Each place in the shape holds its own card or a joker, or is left empty.
    fillers = [[card, *wild, ""] if card in family else [*wild, ""] for card in shape]
    for places in product(*fillers):
        used = tuple(filter(None, places))
        if _naturals(used) and used.count(JOKER) <= jokers:
            yield used, tuple(card for card, held in zip(shape, places, strict=True) if not held)


def _tail(shape: Cards, kind: Kind, rest: Cards) -> Cards:
    """Returns the other held cards that would extend this meld once it is laid."""
    if kind == "set":
        return tuple(card for card in rest if card in shape)
    return tuple(takewhile(rest.__contains__, cards_beyond(shape, "high")))


def _naturals(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != JOKER)
