"""Onze on a score sheet, which has the points that each seat was left with.

A round need not have a seat with none, as it also ends when the cards run out.
"""

from collections.abc import Iterator
from dataclasses import replace

from boteco.core.errors import Refusal
from boteco.games.game import Cell, Figures, SheetRules, SheetStep
from boteco.games.onze import rounds
from boteco.games.onze.melds import PACK, total_points
from boteco.games.onze.state import State

_POINTS_IN_THE_PACK = total_points(PACK)


def _seats(state: State) -> list[int]:
    return sorted(range(len(state.hands)), key=lambda seat: seat < state.starter)


def _check(_state: State, figures: Figures) -> None:
    if min(figures.values(), default=0) < 0:
        raise Refusal("negative_figure", "No hand is worth less than nothing.")
    if sum(figures.values()) > _POINTS_IN_THE_PACK:
        raise Refusal("too_many_points", f"All the cards are worth {_POINTS_IN_THE_PACK} points.")


def _play(state: State, figures: Figures) -> Iterator[SheetStep[State]]:
    points = tuple(figures[Cell("points", seat)] for seat in range(len(state.hands)))
    yield None, *rounds.score_round(replace(state, turn=()), points)


SHEET = SheetRules(
    columns=("points",),
    options=(),
    open_round=rounds.open_round,
    seats=_seats,
    check=_check,
    play=_play,
)
