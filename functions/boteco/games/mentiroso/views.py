"""What can be seen of a game of Mentiroso. No card of the pile is, until a challenge shows it."""

from typing import Literal

from boteco.games.cards import Cards
from boteco.games.protocol import Event, PublicView
from boteco.model import Model


class Claim(Model):
    seat: int
    count: int


class Showdown(Model):
    challenger: int
    accused: int
    rank: str
    cards: Cards
    was_lie: bool

    @property
    def loser(self) -> int:
        return self.accused if self.was_lie else self.challenger


class Public(PublicView):
    rank: str | None
    pile_size: int
    hand_sizes: tuple[int, ...]
    claims: tuple[Claim, ...]
    """The batches of the pile, oldest first."""
    showdown: Showdown | None
    """The latest challenge, until the next play."""


class Played(Event):
    type: Literal["played"] = "played"
    seat: int
    count: int
    rank: str


class Challenged(Event):
    type: Literal["caught_lying", "was_honest"]
    seat: int
    accused: int
    cards: Cards


class PileTaken(Event):
    type: Literal["pile_taken"] = "pile_taken"
    seat: int
    count: int


class Accepted(Event):
    type: Literal["accepted"] = "accepted"
    seat: int
