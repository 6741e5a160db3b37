"""The player's cards in their chosen order, and the melds being built."""

from collections import Counter
from collections.abc import Sequence

from boteco.games.cards import JOKER, SUITS, Card, sort_cards, suit_of
from boteco.games.onze.moves import Group

Key = str
"""A card and which copy of it this is, such as `7d#1`."""


def card_of(key: Key) -> Card:
    return key.partition("#")[0]


class Hand:
    def __init__(self) -> None:
        self.order: list[Key] = []
        self.selected: list[Key] = []
        self.built: list[tuple[Group, list[Key]]] = []

    @property
    def loose(self) -> list[Key]:
        """The cards that are not in a meld being built."""
        used = {key for _, keys in self.built for key in keys}
        return [key for key in self.order if key not in used]

    def hold(self, cards: Sequence[Card], remembered: Sequence[Card]) -> None:
        """Keeps the order of the cards that are still here. New ones go at the end."""
        before = self.order or _keys(remembered)
        fresh = _keys(cards if before else sort_cards(cards))
        # Of identical cards, the selected one is the one that left.
        gone = Counter(map(card_of, before)) - Counter(cards)
        for key in [*self.selected, *reversed(before)]:
            if gone[card_of(key)] and key in before:
                gone[card_of(key)] -= 1
                before = [other for other in before if other != key]
        arrived = Counter(cards) - Counter(map(card_of, before))
        for card in map(card_of, fresh):
            if arrived[card]:
                arrived[card] -= 1
                before = [*before, next(k for k in _keys([card] * 4) if k not in before)]
        self.order = list(before)
        self.selected = [key for key in self.selected if key in self.order]
        self.built = [each for each in self.built if set(each[1]) <= set(self.order)]

    def toggle(self, key: Key) -> None:
        others = [other for other in self.selected if other != key]
        self.selected = others if key in self.selected else [*others, key]

    def put(self, key: Key, place: int) -> None:
        self.order.remove(key)
        self.order.insert(max(0, place), key)

    def sort(self, *, by_suit: bool) -> None:
        ranked = sort_cards(map(card_of, self.order))
        self.order.sort(key=lambda key: ranked.index(card_of(key)))
        if by_suit:
            self.order.sort(key=lambda key: _suit_place(card_of(key)))


def _suit_place(card: Card) -> int:
    return len(SUITS) if card == JOKER else SUITS.index(suit_of(card))


def _keys(cards: Sequence[Card]) -> list[Key]:
    return [f"{card}#{cards[:place].count(card)}" for place, card in enumerate(cards)]
