"""The house rules and the moves, as players send them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from boteco.core.models import Input
from boteco.games.cards import Card
from boteco.games.table_moves import LastRound, Sit

Ties = Literal["void", "cancel", "suit"]


class Options(Input):
    lives: int = Field(default=5, ge=1, le=10)
    ties: Ties = "void"
    dealer_must_miss: bool = False
    blind_one: bool = False
    sudden_death: bool = False
    manilhas: Literal["vira", "fixed"] = "vira"
    max_hand: int = Field(default=0, ge=0, le=20)
    """0 means no limit."""
    first_hand: Literal["one", "largest"] = "one"
    ties_carry: bool = False
    scoring: Literal["lives", "points"] = "lives"


class Deal(Input):
    type: Literal["deal"] = "deal"


class Bid(Input):
    type: Literal["bid"] = "bid"
    tricks: int


class Play(Input):
    type: Literal["play"] = "play"
    card: Card | None = None
    """None in a blind round, where the player cannot see it."""


Move = Annotated[Deal | Bid | Play | LastRound | Sit, Field(discriminator="type")]


def allowed_bids(
    hand_size: int, bids: Sequence[int | None], options: Options, *, is_dealer: bool
) -> list[int]:
    tricks_unbid = hand_size - sum(bid or 0 for bid in bids)
    forbidden = tricks_unbid if is_dealer and options.dealer_must_miss else None
    return [bid for bid in range(hand_size + 1) if bid != forbidden]
