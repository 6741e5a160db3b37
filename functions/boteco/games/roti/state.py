"""The whole truth about a game. It never leaves the server."""

from bisect import bisect_left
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
    """This pass's cards, by their place in the deck."""
    is_over: bool = False
    card: DrawnCard | None = None
    in_force: tuple[DrawnCard, ...] = ()

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.is_over else (self.next_seat,)

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if seat not in self.absent]

    def present_from(self, seat: int, skip: int = 0) -> int:
        """The first seat from this one on that is present, or the one so many after it."""
        present = self.present
        return present[(bisect_left(present, seat) + skip) % len(present)]

    def copies_left(self) -> list[int]:
        """Of each card of the deck; none of one that needs more players than there are."""
        left = list(self.options.cards.copies_for(len(self.present)))
        for place in self.drawn:
            left[place] = max(0, left[place] - 1)
        return left

    def cards_left(self) -> int:
        if self.is_over:
            return 0
        copies, length = self.options.cards.copies_for(len(self.present)), self.options.length
        left = sum(copies) - sum(copies[place] > 0 for place in self.drawn)
        return left if length == "all" else min(left, length - len(self.drawn))
