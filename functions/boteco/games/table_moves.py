"""The moves by which a table ends a game early or seats a latecomer. No player sends them."""

from dataclasses import dataclass
from typing import Literal

from boteco.core.errors import Malformed, Refusal
from boteco.core.models import Input
from boteco.games.seats import wrong_phase


class LastRound(Input):
    """The players have agreed to stop after this round. The move's seat means nothing."""

    type: Literal["last_round"] = "last_round"


class Sit(Input):
    """A newcomer takes a new, last seat."""

    type: Literal["sit"] = "sit"
    name: str


@dataclass(frozen=True, slots=True)
class Latecomer:
    seat: int
    rounds_missed: int
    starting_score: int
    """The lives or points that they were given."""


def require_no_last_round(*, is_over: bool, is_agreed: bool) -> None:
    if is_over:
        raise Refusal("game_over", "The game is over.")
    if is_agreed:
        raise wrong_phase("agree on another last round")


def require_new_seat(
    seat: int, seats: int, players: range, *, is_allowed: bool, is_between_deals: bool
) -> None:
    """Checks a `Sit` for `seat`, in a game that has `seats` so far."""
    if not is_allowed:
        raise Refusal("too_late_to_join", "It is too late to join this game.")
    if seats + 1 not in players:
        raise Refusal("table_full", "Every seat at this table is taken.")
    if not is_between_deals:
        raise wrong_phase("sit")
    if seat != seats:
        raise Malformed("bad_move", f"A latecomer takes the next seat, which is {seats}.")
