"""The options and the moves. Players send only `Draw`, and the table sends the others."""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from boteco.core.models import Input, Json
from boteco.games.roti.deck import BUILT_IN, MAX_CARDS, Deck, built_in, parse_deck
from boteco.games.table_moves import Sit


def _read_deck(given: object) -> str | Deck:
    match given:
        case str():
            built_in(given)  # Refuses an unknown name.
            return given
        case Deck():
            return given
        case dict():
            return parse_deck(given)
    raise ValueError("give a deck, or the name of a built-in one")


def _write_deck(deck: str | Deck) -> str | Json:
    return deck if isinstance(deck, str) else deck.to_json()


class Options(Input):
    deck: Annotated[
        str | Deck, PlainValidator(_read_deck), PlainSerializer(_write_deck), WithJsonSchema({})
    ] = BUILT_IN["en"]
    length: Annotated[int, Field(ge=1, le=MAX_CARDS)] | Literal["all"] = "all"
    alcohol_free: bool = False

    @property
    def loaded_deck(self) -> Deck:
        return built_in(self.deck) if isinstance(self.deck, str) else self.deck


class Draw(Input):
    type: Literal["draw"] = "draw"


class Leave(Input):
    type: Literal["leave"] = "leave"


class StepOut(Input):
    """The player keeps the seat, but takes no turn and is named on no card."""

    type: Literal["step_out"] = "step_out"


class StepIn(Input):
    type: Literal["step_in"] = "step_in"


Move = Annotated[Draw | Sit | Leave | StepOut | StepIn, Field(discriminator="type")]
