"""The winner places first, and the rest by fewest cards left."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from boteco.games.mentiroso.views import Public
from boteco.games.protocol import Happening, Scoring


def _rank(public: Public, seat: int) -> tuple[int, ...]:
    return seat not in public.winners, public.hand_sizes[seat]


def _statistics(game: Sequence[Happening], seat: int) -> dict[str, int]:
    own = Counter(each.event.type for each in game if each.chosen_by == seat)
    answers = Counter(
        after.event.type
        for play, after in pairwise(game)
        if play.chosen_by == seat and play.event.type == "played"
    )
    return {
        "cards_left": game[-1].public.hand_sizes[seat],
        "challenges": own["caught_lying"] + own["was_honest"],
        "right_challenges": own["caught_lying"],
        "times_caught": answers["caught_lying"],
    }


SCORING = Scoring(rank=_rank, statistics=_statistics)
