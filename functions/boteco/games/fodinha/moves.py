"""What people choose: the house rules, and their moves."""

from typing import Annotated, Literal

from pydantic import Field

from boteco.games.cards import Card
from boteco.model import Input

Ties = Literal["void", "cancel", "suit"]


class Options(Input):
    lives: int = Field(default=5, ge=1, le=10)
    ties: Ties = "void"
    dealer_must_miss: bool = False
    blind_one: bool = False
    sudden_death: bool = False


class Deal(Input):
    type: Literal["deal"] = "deal"


class Bid(Input):
    type: Literal["bid"] = "bid"
    tricks: int


class Play(Input):
    type: Literal["play"] = "play"
    card: Card | None = None
    """None in a blind round, where you cannot know it."""


Move = Annotated[Deal | Bid | Play, Field(discriminator="type")]
