"""The winner places first, and the rest by fewest cards left."""

from boteco.games.mentiroso.views import Public
from boteco.games.scoring import Counts, ScoredEvent, Scoring, increment


def _sort_key(public: Public, seat: int) -> tuple[int, ...]:
    return seat not in public.winners, public.hand_sizes[seat]


def _count(counts: Counts, scored: ScoredEvent, seat: int) -> Counts:
    kind, is_own = scored.event.type, scored.chosen_by == seat
    if kind == "last_round":  # It may come between a play and its challenge.
        return {}
    # Being caught counts only if the lie was the player's own, and not a stand-in's.
    changes = {"has_just_played": int(is_own and kind == "played")}
    if is_own:
        return changes | increment(counts, kind)
    if kind == "caught_lying" and counts.get("has_just_played"):
        return changes | increment(counts, "times_caught")
    return changes


def _statistics(counts: Counts, public: Public, seat: int) -> dict[str, int]:
    right = counts.get("caught_lying", 0)
    return {
        "cards_left": public.hand_sizes[seat],
        "challenges": right + counts.get("was_honest", 0),
        "right_challenges": right,
        "times_caught": counts.get("times_caught", 0),
    }


SCORING = Scoring(sort_key=_sort_key, count=_count, statistics=_statistics)
