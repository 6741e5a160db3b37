"""How a game is summed up: its statistics, an event at a time, and its places at the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import StrictInt

from boteco.core.models import Model

Counts = dict[str, int]
"""What a game has counted for one seat so far."""


class Result(Model):
    """How a game ended, by seat."""

    places: tuple[int, ...]
    """1 is best. Equals share a place and skip the next."""
    statistics: tuple[dict[str, int], ...]
    winners: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    """The seats that a bot played to the end for someone who had gone."""


class Walkout(Model):
    """A person went for good. They are placed as if they had been knocked out then."""

    seat: StrictInt
    move: StrictInt
    """The number of the first move that was made without them."""
    outlasted: tuple[StrictInt, ...] = ()
    """The seats that were already out."""

    def is_above(self, seat: int, walkout: "Walkout | None") -> bool:
        """Whether it ranks above another seat, whose own walkout is given if it has one."""
        return self.move > walkout.move if walkout else seat in self.outlasted


class ScoredEvent(NamedTuple):
    event: Any
    public: Any
    """The view just after it."""
    chosen_by: int | None
    """The seat whose move this is, unless a stand-in chose it."""


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """It sees only what everyone saw."""

    rank: Callable[[Any, int], tuple[int, ...]]
    """(the last public view, seat): the lower, the better the place."""
    count: Callable[[Counts, ScoredEvent, int], Counts]
    """(the counts so far, the next event, seat): the counts that this event changes."""
    statistics: Callable[[Counts, Any, int], dict[str, int]]
    """(the counts at the end, the last public view, seat)"""

    def result(self, public: Any, counts: Sequence[Counts], walkouts: Sequence[Walkout]) -> Result:
        seats, left = range(len(counts)), {each.seat: each for each in walkouts}
        ranks = [self.rank(public, seat) for seat in seats]

        def is_above(seat: int, other: int) -> bool:
            if seat in left:
                return left[seat].is_above(other, left.get(other))
            return (
                not left[other].is_above(seat, None)
                if other in left
                else ranks[seat] < ranks[other]
            )

        places = tuple(1 + sum(is_above(other, seat) for other in seats) for seat in seats)
        best = tuple(seat for seat in seats if places[seat] == 1)
        is_a_draw = not public.winners and len(best) > 1
        return Result(
            places=places,
            statistics=tuple(self.statistics(counts[seat], public, seat) for seat in seats),
            winners=() if is_a_draw else best,
            left=tuple(sorted(left)),
        )


def one_more(counts: Counts, name: str) -> Counts:
    return {name: counts.get(name, 0) + 1}
