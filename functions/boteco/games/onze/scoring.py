"""The fewest points place highest."""

from collections import Counter
from collections.abc import Sequence

from boteco.games.protocol import Happening, Scoring


def _statistics(game: Sequence[Happening], seat: int) -> dict[str, int]:
    own = Counter(each.event.type for each in game if each.chosen_by == seat)
    points = game[-1].public.scores[seat]
    return {"points": points, "contracts": own["melded"], "claims": own["claimed"]}


SCORING = Scoring(rank=lambda public, seat: (public.scores[seat],), statistics=_statistics)
