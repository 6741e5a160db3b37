"""Whoever stayed in longer places higher, or else whoever has fewer points."""

from boteco.games.fodinha.views import Public
from boteco.games.scoring import Counts, ScoredEvent, Scoring, one_more


def _rank(public: Public, seat: int) -> tuple[int, ...]:
    if public.points:
        return (public.points[seat],)
    # A seat bids once in each round that it plays.
    return public.lives[seat] == 0, -public.bids_made[seat]


def _count(counts: Counts, scored: ScoredEvent, seat: int) -> Counts:
    event, public, chosen_by = scored
    if event.type == "bid" and chosen_by == seat:
        return {"has_bid": 1}
    if event.type != "scored" or not counts.get("has_bid"):
        return {}
    exact = one_more(counts, "exact_bids") if public.bids[seat] == public.tricks[seat] else {}
    return {"has_bid": 0} | one_more(counts, "bids") | exact


def _statistics(counts: Counts, public: Public, seat: int) -> dict[str, int]:
    own = {name: counts.get(name, 0) for name in ("bids", "exact_bids")}
    return {"rounds": public.bids_made[seat]} | own


SCORING = Scoring(rank=_rank, count=_count, statistics=_statistics)
