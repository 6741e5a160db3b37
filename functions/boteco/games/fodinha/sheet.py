"""Fodinha on a score sheet, which has each seat's bid and the tricks that it took."""

from collections.abc import Iterator
from dataclasses import replace

from boteco.core.errors import Refusal
from boteco.games.fodinha import rounds
from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import can_tie
from boteco.games.game import Cell, Figures, SheetRules, SheetStep


def _seats(state: State) -> list[int]:
    return sorted(state.living, key=lambda seat: seat <= state.dealer)


def _column(figures: Figures, name: str) -> dict[int, int]:
    return {cell.seat: figure for cell, figure in figures.items() if cell.column == name}


def _check(state: State, figures: Figures) -> None:
    bids, tricks = list(_column(figures, "bids").values()), _column(figures, "tricks").values()
    for count, bid in enumerate(bids, 1):
        rounds.require_bid(state, bids[: count - 1], bid, is_last=count == len(state.living))
    if min(tricks, default=0) < 0:
        raise Refusal("negative_figure", "Nobody takes fewer than no tricks.")
    if sum(tricks) > state.hand_size:
        raise Refusal("too_many_tricks", f"The tricks add up to more than {state.hand_size}.")
    is_short = len(tricks) == len(state.living) and sum(tricks) < state.hand_size
    if is_short and not can_tie(state.options.ties):
        raise Refusal("too_few_tricks", f"With no ties, the tricks add up to {state.hand_size}.")


def _implied(state: State, figures: Figures) -> Figures:
    tricks = _column(figures, "tricks")
    left = state.hand_size - sum(tricks.values())
    blank = [Cell("tricks", seat) for seat in state.living if seat not in tricks]
    is_certain = left == 0 or (len(blank) == 1 and not can_tie(state.options.ties))
    return dict.fromkeys(blank, left) if is_certain else {}


def _play(state: State, figures: Figures) -> Iterator[SheetStep[State]]:
    for seat in _seats(state):
        event, state = rounds.bid(state, seat, figures[Cell("bids", seat)])
        yield seat, event, state
    tricks = tuple(figures.get(Cell("tricks", seat), 0) for seat in range(len(state.lives)))
    yield None, *rounds.score_round(replace(state, turn=(), tricks=tricks))


SHEET = SheetRules(
    columns=("bids", "tricks"),
    options=(
        *("scoring", "lives", "dealer_must_miss", "ties"),
        *("sudden_death", "manilhas", "max_hand", "first_hand"),
    ),
    open_round=rounds.open_round,
    seats=_seats,
    check=_check,
    play=_play,
    implied=_implied,
)
