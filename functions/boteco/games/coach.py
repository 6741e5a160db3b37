"""Reviews a player's moves in the replay of a finished game."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from boteco.core.models import Json
from boteco.games.bots import Coach
from boteco.games.game import AnyGame
from boteco.games.records import ReplayFrame


@dataclass(frozen=True)
class MoveReview:
    frame_index: int
    better: Json
    cost: float
    """How much more the move was expected to lose than the better one."""


def review_move(
    game: AnyGame, coach: Coach, frames: Sequence[ReplayFrame], seat: int, index: int
) -> MoveReview | None:
    """Judges the move at this frame by what the seat could see.

    Returns None unless the seat's last holder made the move and had an alternative.
    """
    before, after = frames[index - 1], frames[index]
    if after.move is None or after.chosen_by != seat:
        return None
    costs = coach(before.public, game.bot_view(before.state, seat), Random(index))
    if len(costs) < 2:
        return None
    played = game.parse_move(after.move.data)
    played_cost = next(cost for move, cost in costs if move == played)
    best, best_cost = min(costs, key=lambda each: each[1])
    return MoveReview(index, best.to_json(), played_cost - best_cost)
