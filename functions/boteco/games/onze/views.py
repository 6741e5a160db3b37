"""What players can see of a game of Onze: its views and its events."""

from dataclasses import dataclass
from typing import Annotated, Literal

from boteco.core.models import IGNORE_UNKNOWN
from boteco.games.cards import Card, Cards
from boteco.games.game import Event, PrivateView, PublicView
from boteco.games.onze.melds import Meld
from boteco.games.onze.moves import Deal, Kind, Options
from boteco.games.table_moves import Latecomer


@dataclass(frozen=True, slots=True)
class RoundScore:
    points: tuple[int | None, ...]
    """None for a seat that came later."""


@dataclass(frozen=True, slots=True)
class Pickup:
    """A card that everyone saw a seat take or claim, and has not seen it play since."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class CaughtHand:
    """The cards that a seat still held when the round ended."""

    cards: Cards


class Public(PublicView):
    options: Annotated[Options, IGNORE_UNKNOWN]
    round: int
    dealer: int | None = None
    """This round's or, in the `deal` phase, the next round's. Earlier formats did not store it."""
    contract: tuple[Kind, ...]
    """This round's contract or, in the `deal` phase, the next round's."""
    scores: tuple[int, ...]
    sheet: tuple[RoundScore, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    restocks: int
    """How often the discards have been shuffled into a new stock this round."""
    discard: Card | None
    melds: tuple[Meld, ...]
    just_melded: bool
    """Whether the player on turn laid their contract this turn."""
    went_out: int | None = None
    """Who ended the last round, unless it ended because the cards ran out."""
    caught: tuple[CaughtHand, ...] = ()
    """Each seat's hand, from when a round is scored until the next deal. Otherwise it is empty."""
    latecomers: tuple[Latecomer, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def deal_move(self) -> Deal | None:
        return Deal() if self.phase == "deal" else None

    def has_melded(self, seat: int) -> bool:
        return any(meld.seat == seat for meld in self.melds)


class Recall(PrivateView):
    """The private view with what a player could remember. Only bots and hints are given it."""

    covered: Cards
    """The discards that wait to be shuffled into the next stock."""
    pickups: tuple[Pickup, ...]
    """Only those of the other seats."""


class SeatEvent(Event):
    """A move that names no card."""

    type: Literal["dealt", "drew"]
    seat: int


class Melded(Event):
    type: Literal["melded"] = "melded"
    seat: int
    melds: tuple[Meld, ...]


class CardEvent(Event):
    """A move whose card everyone sees."""

    type: Literal["took", "claimed", "extended", "discarded"]
    seat: int
    card: Card


class Scored(Event):
    type: Literal["scored"] = "scored"
    points: tuple[int, ...]
    caught: tuple[CaughtHand, ...]
