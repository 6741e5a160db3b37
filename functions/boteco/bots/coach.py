"""Looking back over a finished game for one seat's costliest choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from boteco.bots import Coach
from boteco.games.protocol import AnyGame
from boteco.games.records import Moment
from boteco.model import Json


@dataclass(frozen=True)
class Verdict:
    moment: int
    """Where the move is in the replay."""
    better: Json
    cost: float
    """How much more the move was expected to lose than the better one."""


def verdicts(
    game: AnyGame, coach: Coach, moments: Sequence[Moment], seat: int
) -> Iterator[Verdict]:
    """One for each choice that the seat's last holder made, judged on what they could see."""
    for place, (before, after) in enumerate(pairwise(moments), 1):
        if after.made is None or after.chosen_by != seat:
            continue
        costs = coach(before.public, game.known_to(before.state, seat), Random(place))
        if len(costs) > 1:
            made, (best, least) = (
                game.parse_move(after.made.move),
                min(costs, key=lambda each: each[1]),
            )
            yield Verdict(
                place, best.to_json(), next(c for move, c in costs if move == made) - least
            )
