"""How a game's result is built: statistics are counted event by event, and places at the end."""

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
    """1 is best. Tied seats share a place, and the next is skipped: 1, 1, 3."""
    statistics: tuple[dict[str, int], ...]
    winners: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    """The seats that a bot played to the end for someone who had gone."""
    ended_early: bool = False
    """Whether an agreed last round ended a game which would otherwise have gone on."""


class Walkout(Model):
    """A person left for good. They are placed as if they had been eliminated at that move."""

    seat: StrictInt
    move: StrictInt
    """The number of the first move that was made without them."""
    outlasted: tuple[StrictInt, ...] = ()
    """The seats that were already out."""

    def is_above(self, seat: int, walkout: "Walkout | None") -> bool:
        """Tells whether this seat places above another, given that one's walkout if it has one."""
        return self.move > walkout.move if walkout else seat in self.outlasted


class ScoredEvent(NamedTuple):
    event: Any
    public: Any
    """The public view just after the event."""
    chosen_by: int | None
    """The seat whose move this is, unless a stand-in chose it."""


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """A game's scoring rules. They are given only public events and views."""

    sort_key: Callable[[Any, int], tuple[int, ...]]
    """Takes the last public view and a seat. A lower key means a better place."""
    count: Callable[[Counts, ScoredEvent, int], Counts]
    """Takes the counts so far, the next event and a seat, and returns the counts that change."""
    statistics: Callable[[Counts, Any, int], dict[str, int]]
    """Takes the final counts, the last public view and a seat, and returns its statistics."""

    def result(self, public: Any, counts: Sequence[Counts], walkouts: Sequence[Walkout]) -> Result:
        seats, left = range(len(counts)), {each.seat: each for each in walkouts}
        keys = [self.sort_key(public, seat) for seat in seats]

        def is_above(seat: int, other: int) -> bool:
            if seat in left:
                return left[seat].is_above(other, left.get(other))
            if other in left:
                return not left[other].is_above(seat, None)
            return keys[seat] < keys[other]

        places = tuple(1 + sum(is_above(other, seat) for other in seats) for seat in seats)
        best = tuple(seat for seat in seats if places[seat] == 1)
        is_draw = not public.winners and len(best) > 1
        return Result(
            places=places,
            statistics=tuple(self.statistics(counts[seat], public, seat) for seat in seats),
            winners=() if is_draw else best,
            left=tuple(sorted(left)),
            ended_early=public.ended_early,
        )


def increment(counts: Counts, name: str) -> Counts:
    """Returns the change that adds one to a count."""
    return {name: counts.get(name, 0) + 1}
