"""What people choose: the house rules, and their moves."""

from typing import Annotated, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from boteco.core.models import Input, Json
from boteco.games.cards import Card

Ties = Literal["void", "cancel", "suit"]
LATER_OPTIONS = {"manilhas": 2, "max_hand": 2, "first_hand": 2, "ties_carry": 2, "scoring": 2}


class Options(Input):
    lives: int = Field(default=5, ge=1, le=10)
    ties: Ties = "void"
    dealer_must_miss: bool = False
    blind_one: bool = False
    sudden_death: bool = False
    manilhas: Literal["vira", "fixed"] = "vira"
    max_hand: int = Field(default=0, ge=0, le=20)
    """0 is no limit."""
    first_hand: Literal["one", "largest"] = "one"
    ties_carry: bool = False
    scoring: Literal["lives", "points"] = "lives"

    @model_serializer(mode="wrap")
    def _without_unused_later_ones(self, dump: SerializerFunctionWrapHandler) -> Json:
        """The first release refuses a house rule that it does not know."""
        fields = type(self).model_fields
        return {
            name: value
            for name, value in dump(self).items()
            if name not in LATER_OPTIONS or value != fields[name].default
        }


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
