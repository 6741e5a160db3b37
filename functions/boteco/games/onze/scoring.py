"""Whoever has fewer points places higher."""

from boteco.games.onze.views import Public
from boteco.games.scoring import Counts, ScoredEvent, Scoring, increment


def _count(counts: Counts, scored: ScoredEvent, seat: int) -> Counts:
    return increment(counts, scored.event.type) if scored.chosen_by == seat else {}


def _statistics(counts: Counts, public: Public, seat: int) -> dict[str, int]:
    own = {"contracts": counts.get("melded", 0), "claims": counts.get("claimed", 0)}
    return {"points": public.scores[seat]} | own


SCORING = Scoring(
    sort_key=lambda public, seat: (public.scores[seat],), count=_count, statistics=_statistics
)
