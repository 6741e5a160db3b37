"""The full state of a game, with its hidden cards. Only views of it reach a player."""

from dataclasses import dataclass
from typing import Literal

from boteco.games.cards import Card, Cards
from boteco.games.fodinha.moves import Options
from boteco.games.fodinha.tricks import Trick
from boteco.games.fodinha.views import PastRound
from boteco.games.table_moves import Latecomer

Phase = Literal["deal", "bid", "play", "over"]


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """A finished round's bids, tricks and last trick stay on show until the next deal."""

    options: Options
    phase: Phase
    turn: tuple[int, ...]
    dealer: int
    lives: tuple[int, ...]
    hands: tuple[Cards, ...]
    bids: tuple[int | None, ...]
    tricks: tuple[int, ...]
    lost: tuple[int, ...]
    bids_made: tuple[int, ...]
    bids_hit: tuple[int, ...]
    round: int = 0
    hand_size: int = 0
    growing: bool = True
    """Whether hands are on their way up."""
    vira: Card | None = None
    trick: Trick = ()
    last_trick: Trick = ()
    played: Cards = ()
    carried: int = 0
    points: tuple[int, ...] = ()
    past: tuple[PastRound, ...] = ()
    """The last few rounds, which bots may recall."""
    latecomers: tuple[Latecomer, ...] = ()
    last_round: bool = False
    ended_early: bool = False

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(seat for seat, lives in enumerate(self.lives) if lives)

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase != "over":
            return ()
        if not self.points:
            return tuple(seat for seat in self.living if self.lives[seat] == max(self.lives))
        return tuple(seat for seat, points in enumerate(self.points) if points == min(self.points))

    @property
    def blind(self) -> bool:
        return self.options.blind_one and self.hand_size == 1 and self.phase in ("bid", "play")

    def living_after(self, seat: int) -> int:
        living = self.living
        return next((other for other in living if other > seat), living[0])
