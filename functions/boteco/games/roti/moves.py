"""What people choose: the deck, how much of it, and their moves."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, field_validator

from boteco.games.roti.deck import BUILT_IN, MAX_CARDS, Deck, built_in, deck_from
from boteco.model import Input, Json


class Options(Input):
    deck: str | Json = BUILT_IN["en"]
    length: Annotated[int, Field(ge=1, le=MAX_CARDS)] | Literal["all"] = "all"
    alcohol_free: bool = False

    @field_validator("deck")
    @classmethod
    def _tidy(cls, deck: str | Json) -> str | Json:
        if isinstance(deck, str):
            built_in(deck)
            return deck
        return deck_from(deck).to_json()

    @cached_property
    def cards(self) -> Deck:
        return built_in(self.deck) if isinstance(self.deck, str) else deck_from(self.deck)


class Draw(Input):
    type: Literal["draw"] = "draw"


class Sit(Input):
    type: Literal["sit"] = "sit"
    name: str


class Leave(Input):
    type: Literal["leave"] = "leave"


Move = Annotated[Draw | Sit | Leave, Field(discriminator="type")]
