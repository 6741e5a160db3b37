"""What can be seen of a game of Fodinha."""

from dataclasses import dataclass
from typing import Annotated

from boteco.core.models import IGNORE_UNKNOWN
from boteco.games.cards import Card, Cards
from boteco.games.fodinha.moves import Deal, Options
from boteco.games.fodinha.tricks import SeatCard, Trick
from boteco.games.game import PrivateView, PublicView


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
    """The lives that the round just scored cost each seat."""

    bids_made: tuple[int, ...]
    bids_hit: tuple[int, ...]
    """Over the whole game."""
    points: tuple[int, ...] = ()
    """Empty in a game for lives."""
    carried: int = 0
    """Tied tricks that will go to whoever takes the next."""
    next_hand_size: int | None = None
    """If nobody goes out first. None if there will be no next round."""

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def deal_move(self) -> Deal | None:
        return Deal() if self.phase == "deal" else None

    def missed_by(self, seat: int) -> int:
        """In a round that is over."""
        return abs((self.bids[seat] or 0) - self.tricks[seat])


@dataclass(frozen=True, slots=True)
class PastRound:
    """All of it was seen by everyone."""

    vira: Card | None
    dealer: int
    bids: tuple[int | None, ...]
    played: Cards


class Private(PrivateView):
    others: tuple[SeatCard, ...] = ()
    """In a blind round, everyone else's card; `cards` is then empty."""


class Recall(Private):
    """Never stored where a client can read it."""

    past: tuple[PastRound, ...] = ()
