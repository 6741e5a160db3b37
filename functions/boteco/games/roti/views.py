"""What players can see of a game of Rôti: never the deck, nor a card still to come."""

from dataclasses import dataclass
from typing import Literal

from boteco.games.game import Event, PublicView
from boteco.games.roti.spans import Span


@dataclass(frozen=True, slots=True)
class DrawnCard:
    """A card of the deck with its template filled in."""

    type: str
    spans: tuple[Span, ...]
    seat: int | None
    """Who drew it, unless they have left."""
    name: str


class Public(PublicView):
    deck_name: str
    alcohol_free: bool
    card: DrawnCard | None
    drawn: int
    cards_left: int
    in_force: tuple[DrawnCard, ...]
    """The roles and rules that still apply, oldest first."""
    lapsed: int = 0
    """How many older ones no longer apply, because the table had no room for them."""

    @property
    def is_over(self) -> bool:
        return self.phase == "over"


class Drew(Event):
    type: Literal["drew"] = "drew"
    seat: int
    name: str
    text: str


class SeatChanged(Event):
    type: Literal["sat", "left"]
    name: str
