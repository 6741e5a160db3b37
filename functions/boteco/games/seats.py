"""Seats and turns, as every game treats them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar

from boteco.core.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Seating:
    """Who may sit at a kind of table, and when."""

    has_hands: bool
    takes_bots: bool
    takes_guests: bool
    """Whether one phone may hold the seats of people who have no phone."""
    stays_open: bool
    """Whether seats may be taken and given up once the game has started."""


CARD_SEATING = Seating(has_hands=True, takes_bots=True, takes_guests=False, stays_open=False)
"""In a card game, a bot plays for whoever is away."""
PARTY_SEATING = Seating(has_hands=False, takes_bots=False, takes_guests=True, stays_open=True)
"""A party game skips whoever is away."""


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """Returns a copy of a tuple that is indexed by seat, with one seat's value replaced."""
    return (*values[:seat], value, *values[seat + 1 :])


def require_turn(turn: Collection[int], seat: int) -> None:
    if not turn:
        raise Refusal("game_over", "The game is over.")
    if seat not in turn:
        raise Refusal("not_your_turn", "It is not your turn.")


def wrong_phase(move: str) -> Refusal:
    return Refusal("wrong_phase", f"This is not the moment to {move}.")
