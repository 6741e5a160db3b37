"""The full state of a game, with its hidden cards. Only views of it reach a player."""

from dataclasses import dataclass
from typing import Literal

from boteco.games.cards import Card, Cards
from boteco.games.onze.melds import Meld
from boteco.games.onze.moves import Options
from boteco.games.onze.views import Pickup, RoundScore
from boteco.games.table_moves import Latecomer


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    options: Options
    phase: Literal["deal", "draw", "play", "over"]
    turn: tuple[int, ...]
    starter: int
    """The dealer, who also plays first."""
    hands: tuple[Cards, ...]
    round: int = 0
    sheet: tuple[RoundScore, ...] = ()
    stock: Cards = ()
    restocks: int = 0
    offer: Card | None = None
    """The top discard, which may be taken or claimed."""
    covered: Cards = ()
    """The discards under it."""
    pickups: tuple[Pickup, ...] = ()
    melds: tuple[Meld, ...] = ()
    just_melded: bool = False
    went_out: int | None = None
    latecomers: tuple[Latecomer, ...] = ()
    last_round: bool = False
    ended_early: bool = False

    @property
    def scores(self) -> tuple[int, ...]:
        given = {each.seat: each.starting_score for each in self.latecomers}
        return tuple(
            given.get(seat, 0) + sum(row.points[seat] or 0 for row in self.sheet)
            for seat in range(len(self.hands))
        )
