"""What players can see of a game of Fodinha: its views and its events."""

from dataclasses import dataclass
from typing import Annotated, Literal

from boteco.core.models import IGNORE_UNKNOWN
from boteco.games.cards import Card, Cards
from boteco.games.fodinha.moves import Deal, Options
from boteco.games.fodinha.tricks import SeatCard, Trick
from boteco.games.game import Event, PrivateView, PublicView
from boteco.games.table_moves import Latecomer


class Public(PublicView):
    options: Annotated[Options, IGNORE_UNKNOWN]
    round: int
    lives: tuple[int, ...]
    dealer: int
    hand_size: int
    blind: bool
    vira: Card | None
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    trick: Trick
    last_trick: Trick
    played: Cards
    """Every card played this round, in order."""
    lost: tuple[int, ...]
    """The lives that each seat lost in the round that was just scored."""
    bids_made: tuple[int, ...]
    bids_hit: tuple[int, ...]
    """How many bids each seat has made, and made exactly, in the whole game."""
    points: tuple[int, ...] = ()
    """Empty in a game for lives."""
    carried: int = 0
    """How many tied tricks will go to whoever takes the next one."""
    next_hand_size: int | None = None
    """It assumes that nobody is eliminated first. None if there will be no next round."""
    next_hand_size_if_out: int | None = None
    """The other size that it would have if someone went out in this round, if there is one."""
    latecomers: tuple[Latecomer, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def deal_move(self) -> Deal | None:
        return Deal() if self.phase == "deal" else None

    def last_round_played(self, seat: int) -> int:
        """Returns the number of the latest round that a seat has bid in."""
        missed = sum(each.rounds_missed for each in self.latecomers if each.seat == seat)
        return missed + self.bids_made[seat]

    def missed_by(self, seat: int) -> int:
        """Returns how far a seat was from its bid, once the round is over."""
        return abs((self.bids[seat] or 0) - self.tricks[seat])


@dataclass(frozen=True, slots=True)
class PastRound:
    """A round as everyone saw it."""

    vira: Card | None
    dealer: int
    bids: tuple[int | None, ...]
    played: Cards


class Private(PrivateView):
    others: tuple[SeatCard, ...] = ()
    """In a blind round, everyone else's card; `cards` is then empty."""


class Recall(Private):
    """The private view with what a player could remember. Only bots and hints are given it."""

    past: tuple[PastRound, ...] = ()


class Dealt(Event):
    type: Literal["dealt"] = "dealt"
    seat: int
    hand_size: int
    vira: Card | None


class BidMade(Event):
    type: Literal["bid"] = "bid"
    seat: int
    tricks: int


class Played(Event):
    type: Literal["played"] = "played"
    seat: int
    card: Card


class TrickTaken(Event):
    type: Literal["trick_taken"] = "trick_taken"
    seat: int


class TiesTaken(TrickTaken):
    """A trick was taken together with the tied tricks that were carried to it."""

    tricks: int


class TrickTied(Event):
    type: Literal["trick_tied"] = "trick_tied"


class Scored(Event):
    type: Literal["scored"] = "scored"
    lost: tuple[int, ...]
    lives: tuple[int, ...]


class PointsScored(Scored):
    points: tuple[int, ...]
