"""Whoever stayed in longer places higher, or else whoever has fewer points."""

from collections.abc import Sequence

from boteco.games.fodinha.views import Public
from boteco.games.protocol import Happening, Scoring


def _rank(public: Public, seat: int) -> tuple[int, ...]:
    if public.points:
        return (public.points[seat],)
    # A seat bids once in each round that it plays.
    return public.lives[seat] == 0, -public.bids_made[seat]


def _statistics(game: Sequence[Happening], seat: int) -> dict[str, int]:
    bids, exact, is_own_bid = 0, 0, False
    for event, public, chosen_by in game:
        if event.type == "bid" and chosen_by == seat:
            is_own_bid = True
        elif event.type == "scored" and is_own_bid:
            bids, exact = bids + 1, exact + (public.bids[seat] == public.tricks[seat])
            is_own_bid = False
    return {"rounds": game[-1].public.bids_made[seat], "bids": bids, "exact_bids": exact}


SCORING = Scoring(rank=_rank, statistics=_statistics)
