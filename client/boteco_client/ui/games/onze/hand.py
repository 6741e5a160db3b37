"""The player's cards in their chosen order, and the melds that they have set aside."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Self

from boteco.core.models import Json
from boteco.games.cards import JOKER, RANKS, SUITS, Card, rank_of, suit_of
from boteco.games.onze.moves import Group

Key = str
"""A card's sprite, which says which copy of the card it is, such as `card-7d#1`."""
Source = Literal["dealer", "stock", "discard", "set_aside"]


def card_of(key: Key) -> Card:
    return key.removeprefix("card-").partition("#")[0]


class Hand:
    def __init__(self) -> None:
        self.order: list[Key] = []
        self.selected: list[Key] = []
        self.built: list[tuple[Group, list[Key]]] = []
        self.sources: dict[Key, Source] = {}
        """Where each card last came from, and so where it flies in from."""
        self._was_sorted_by_suit = False

    @classmethod
    def from_notes(cls, notes: Json) -> Self:
        hand = cls()
        for card in notes.get("order", ()):
            hand._add(card, "dealer")
        for group in notes.get("built", ()):
            hand.set_aside(Group.model_validate(group))
        return hand

    def to_notes(self) -> Json:
        built = [group.to_json() for group, _ in self.built]
        return {"order": list(map(card_of, self.order)), "built": built}

    @property
    def loose(self) -> list[Key]:
        """The cards that are not set aside."""
        used = {key for _, keys in self.built for key in keys}
        return [key for key in self.order if key not in used]

    def hold(self, cards: Sequence[Card], source: Source) -> None:
        """Keeps the order of the cards that are still here. New ones go at the end."""
        source = source if self.order else "dealer"
        held = Counter(map(card_of, self.order))
        gone = held - Counter(cards)
        # Of identical cards, the selected one is the one that left, or else a loose one.
        for key in [*self.selected, *reversed(self.loose), *self.order]:
            if gone[card_of(key)] and key in self.order:
                gone[card_of(key)] -= 1
                self.order.remove(key)
        for card in sorted((Counter(cards) - held).elements(), key=_rank_and_suit):
            self._add(card, source)
        self.selected = [key for key in self.selected if key in self.order]
        self.built = [each for each in self.built if set(each[1]) <= set(self.order)]

    def toggle(self, key: Key) -> None:
        others = [other for other in self.selected if other != key]
        self.selected = others if key in self.selected else [*others, key]

    def set_aside(self, group: Group) -> None:
        """Of identical cards, it takes the selected one."""
        keys: list[Key] = []
        for card in group.cards:
            free = (key for key in [*self.selected, *self.loose] if key not in keys)
            keys.append(next(key for key in free if card_of(key) == card))
        self.built.append((group, keys))
        self.selected = [key for key in self.selected if key not in keys]
        self.sources.update(dict.fromkeys(keys, "set_aside"))

    def put(self, key: Key, place: int) -> None:
        self.order.remove(key)
        self.order.insert(max(0, place), key)

    @property
    def sorts_by_suit(self) -> bool:
        """The two orders take turns, but one that would move no card is passed over."""
        is_due, shown = not self._was_sorted_by_suit, list(map(card_of, self.loose))
        is_idle = shown == sorted(shown, key=_suit_and_rank if is_due else _rank_and_suit)
        return is_due != is_idle

    def sort(self) -> None:
        self._was_sorted_by_suit = self.sorts_by_suit
        place = _suit_and_rank if self._was_sorted_by_suit else _rank_and_suit
        self.order.sort(key=lambda key: place(card_of(key)))

    def _add(self, card: Card, source: Source) -> None:
        copies = (f"card-{card}#{copy}" for copy in range(len(self.order) + 1))
        key = next(key for key in copies if key not in self.order)
        self.order.append(key)
        self.sources[key] = source


def _rank_and_suit(card: Card) -> tuple[int, int]:
    if card == JOKER:
        return len(RANKS), len(SUITS)
    return RANKS.index(rank_of(card)), SUITS.index(suit_of(card))


def _suit_and_rank(card: Card) -> tuple[int, int]:
    return _rank_and_suit(card)[::-1]
