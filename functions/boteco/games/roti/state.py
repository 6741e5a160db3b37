"""The full state of a game, with its deck. Only the public view of it reaches a player."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass

from boteco.games.roti.moves import Options
from boteco.games.roti.views import DrawnCard


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    options: Options
    names: tuple[str, ...]
    next_seat: int
    absent: tuple[int, ...] = ()
    drawn: tuple[int, ...] = ()
    """The indexes of the cards drawn in this pass through the deck."""
    is_over: bool = False
    card: DrawnCard | None = None
    in_force: tuple[DrawnCard, ...] = ()
    """It includes the roles of those who are absent, which wait for them."""
    lapsed: int = 0

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.is_over else (self.next_seat,)

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if seat not in self.absent]

    def present_from(self, seat: int, skip: int = 0) -> int:
        """Finds the first present seat from this one on, and moves `skip` present seats further."""
        present = self.present
        return present[(bisect_left(present, seat) + skip) % len(present)]

    def in_force_without_roles_of(self, seats: Collection[int]) -> tuple[DrawnCard, ...]:
        return tuple(it for it in self.in_force if it.type != "role" or it.seat not in seats)

    def copies_left(self) -> list[int]:
        """Counts each card's undrawn copies. A card that needs more players has none."""
        left = list(self.options.loaded_deck.copies_for(len(self.present)))
        for index in self.drawn:
            left[index] = max(0, left[index] - 1)
        return left

    def cards_left(self) -> int:
        if self.is_over:
            return 0
        copies, length = self.options.loaded_deck.copies_for(len(self.present)), self.options.length
        left = sum(copies) - sum(copies[index] > 0 for index in self.drawn)
        return left if length == "all" else min(left, length - len(self.drawn))
