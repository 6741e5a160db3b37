"""What can be seen of a game of Fodinha."""

from boteco.games.cards import Card, Cards
from boteco.games.fodinha.moves import Options
from boteco.games.fodinha.tricks import SeatCard, Trick
from boteco.games.protocol import PrivateView, PublicView


class Public(PublicView):
    options: Options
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


class Private(PrivateView):
    others: tuple[SeatCard, ...] = ()
    """In a blind round, everyone else's card; `cards` is then empty."""
