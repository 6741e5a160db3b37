"""Looking back over a finished game for one seat's costliest choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from boteco.core.models import Json
from boteco.games.bots import Coach
from boteco.games.game import AnyGame
from boteco.games.records import Moment


@dataclass(frozen=True)
class Verdict:
    moment: int
    """Where the move is in the replay."""
    better: Json
    cost: float
    """How much more the move was expected to lose than the better one."""


def verdict_on(
    game: AnyGame, coach: Coach, moments: Sequence[Moment], seat: int, place: int
) -> Verdict | None:
    """If the seat's last holder had a choice there. It is judged on what they could see."""
    before, after = moments[place - 1], moments[place]
    if after.made is None or after.chosen_by != seat:
        return None
    costs = coach(before.public, game.known_to(before.state, seat), Random(place))
    if len(costs) < 2:
        return None
    made, (best, least) = game.parse_move(after.made.move), min(costs, key=lambda each: each[1])
    return Verdict(place, best.to_json(), next(c for move, c in costs if move == made) - least)
