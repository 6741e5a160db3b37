"""The house rules and the moves, as players send them."""

from typing import Annotated, Literal

from pydantic import Field

from boteco.core.models import Input
from boteco.games.cards import Card
from boteco.games.table_moves import LastRound, Sit

Kind = Literal["set", "run"]
End = Literal["low", "high"]


class Options(Input):
    one_joker_runs: bool = False
    claim_seconds: int = Field(default=3, ge=0, le=10)

    @property
    def max_run_jokers(self) -> int:
        """The most jokers that a run may hold when it is first laid."""
        return 1 if self.one_joker_runs else 3


class Group(Input):
    """Cards that a player wants to lay as one meld."""

    kind: Kind
    cards: list[Card]


class Deal(Input):
    type: Literal["deal"] = "deal"


class Draw(Input):
    type: Literal["draw"] = "draw"
    source: Literal["stock", "discard"]


class Lay(Input):
    type: Literal["meld"] = "meld"
    melds: list[Group]


class Extend(Input):
    type: Literal["extend"] = "extend"
    meld: int
    card: Card
    end: End | None = None


class Discard(Input):
    type: Literal["discard"] = "discard"
    card: Card


class Claim(Input):
    type: Literal["claim"] = "claim"
    card: Card


Move = Annotated[
    Deal | Draw | Lay | Extend | Discard | Claim | LastRound | Sit, Field(discriminator="type")
]
