"""What can be seen of a game of Rôti: never the deck, nor a card still to come."""

from dataclasses import dataclass
from typing import Literal

from boteco.games.game import Event, PublicView
from boteco.games.roti.spans import Span


@dataclass(frozen=True, slots=True)
class Shown:
    type: str
    spans: tuple[Span, ...]
    seat: int | None
    """Who drew it, unless they have left."""
    name: str


class Public(PublicView):
    deck_name: str
    alcohol_free: bool
    card: Shown | None
    drawn: int
    cards_left: int
    in_force: tuple[Shown, ...]


class Drew(Event):
    type: Literal["drew"] = "drew"
    seat: int
    name: str
    text: str


class Moved(Event):
    type: Literal["sat", "left"]
    name: str
