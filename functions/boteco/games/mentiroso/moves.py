"""The house rules and the moves, as players send them."""

from typing import Annotated, Literal

from pydantic import Field

from boteco.core.models import Input
from boteco.games.cards import Card, Rank
from boteco.games.table_moves import LastRound


class Options(Input):
    winner_leads: bool = False


class Play(Input):
    type: Literal["play"] = "play"
    cards: list[Card] = Field(min_length=1)
    rank: Rank | None = None


class Challenge(Input):
    type: Literal["challenge"] = "challenge"


class Accept(Input):
    type: Literal["accept"] = "accept"


Move = Annotated[Play | Challenge | Accept | LastRound, Field(discriminator="type")]
