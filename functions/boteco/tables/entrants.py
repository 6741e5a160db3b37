"""How a finished game counts for each person who started it."""

from collections.abc import Sequence
from itertools import pairwise

from boteco.games.protocol import Result
from boteco.games.records import Moment
from boteco.tables.table import Entrant, Table


def entrants_of(table: Table, result: Result, moments: Sequence[Moment]) -> tuple[Entrant, ...]:
    """Whoever walks out ranks below those who played on, however well their seat then does."""
    assert table.match is not None
    starters = {seat: uid for seat, uid in enumerate(table.match.starters) if uid}
    left = {seat: at for seat in starters if (at := _when_they_left(table, seat, moments))}

    def played_on_after(seat: int, other: int) -> bool:
        is_alone = other in left and seat not in left
        return is_alone and not table.rules.is_out(left[other].state, seat)

    def is_above(seat: int, other: int) -> bool:
        is_placed_higher = result.places[seat] < result.places[other]
        return played_on_after(seat, other) or (
            is_placed_higher and not played_on_after(other, seat)
        )

    did_all_leave = len(left) == len(table.seats)
    return tuple(
        Entrant(
            seat=seat,
            uid=uid,
            won=seat in moments[-1].public.winners and (seat not in left or did_all_leave),
            left=seat in left,
            beat=tuple(other for other in starters if is_above(seat, other)),
            statistics=result.statistics[seat] if table.seats[seat].uid == uid else {},
        )
        for seat, uid in starters.items()
    )


def _when_they_left(table: Table, seat: int, moments: Sequence[Moment]) -> Moment | None:
    """The position from which a seat was played to the end without its starter, if it was."""
    assert table.match is not None
    starter, holder, left = table.match.starters[seat], table.seats[seat], None
    if (holder.uid == starter and not holder.away) or starter in table.bans:
        return None
    for before, now in pairwise(moments):
        if now.made and now.made.seat == seat:
            is_own = not now.made.by_stand_in and now.names[seat] == moments[0].names[seat]
            left = None if is_own else left or before
    return left
