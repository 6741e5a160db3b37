"""More lives place higher, and then staying in longer. In a game for points, fewer points do."""

from boteco.games.fodinha.views import Public
from boteco.games.scoring import Counts, ScoredEvent, Scoring, increment


def _sort_key(public: Public, seat: int) -> tuple[int, ...]:
    if public.points:
        return (public.points[seat],)
    return -public.lives[seat], -public.last_round_played(seat)


def _count(counts: Counts, scored: ScoredEvent, seat: int) -> Counts:
    event, public, chosen_by = scored
    # `has_bid` marks a round whose bid was the player's own, and not a stand-in's.
    if event.type == "bid" and chosen_by == seat:
        return {"has_bid": 1}
    if event.type != "scored" or not counts.get("has_bid"):
        return {}
    exact = increment(counts, "exact_bids") if public.bids[seat] == public.tricks[seat] else {}
    return {"has_bid": 0} | increment(counts, "bids") | exact


def _statistics(counts: Counts, public: Public, seat: int) -> dict[str, int]:
    own = {name: counts.get(name, 0) for name in ("bids", "exact_bids")}
    return {"rounds": public.bids_made[seat]} | own


SCORING = Scoring(sort_key=_sort_key, count=_count, statistics=_statistics)
