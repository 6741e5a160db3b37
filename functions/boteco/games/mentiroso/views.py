"""What players can see of a game of Mentiroso. The pile is hidden until a challenge."""

from typing import Literal, NamedTuple

from boteco.core.models import Model
from boteco.games.cards import Cards
from boteco.games.game import Event, PrivateView, PublicView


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

    @property
    def is_over(self) -> bool:
        return self.phase == "over"


class SeenBatch(NamedTuple):
    seat: int
    size: int
    cards: Cards
    """Empty unless this seat played them, or a challenge revealed them."""


class SeenPile(NamedTuple):
    rank: str
    batches: tuple[SeenBatch, ...]
    taker: int | None
    """None for the pile that is still on the table."""


class Recall(PrivateView):
    """The private view with what a player could remember. Only bots and hints are given it."""

    piles: tuple[SeenPile, ...]
    """The last few piles, oldest first."""
    piles_taken: int
    """How many piles have been taken in the whole game."""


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
