"""What the rules of every game say about seats and turns."""

from collections.abc import Collection
from typing import TypeVar

from boteco.core.errors import Refusal

T = TypeVar("T")


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def require_turn(turn: Collection[int], seat: int) -> None:
    if not turn:
        raise Refusal("game_over", "The game is over.")
    if seat not in turn:
        raise Refusal("not_your_turn", "It is not your turn.")


def wrong_phase(move: str) -> Refusal:
    return Refusal("wrong_phase", f"This is not the moment to {move}.")
