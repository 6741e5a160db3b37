"""The full state of a game, with its hidden cards. Only views of it reach a player."""

from dataclasses import dataclass
from typing import Literal

from boteco.games.cards import Cards
from boteco.games.mentiroso.moves import Options
from boteco.games.mentiroso.views import Showdown


@dataclass(frozen=True, slots=True)
class Batch:
    """The cards of one play."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class TakenPile:
    taker: int
    batches: tuple[Batch, ...]
    rank: str | None = None
    """None in a game that was stored in format 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    options: Options
    phase: Literal["play", "last_call", "over"]
    turn: tuple[int, ...]
    hands: tuple[Cards, ...]
    pile: tuple[Batch, ...] = ()
    taken: tuple[TakenPile, ...] = ()
    """The last few piles, which bots may recall."""
    piles_taken: int = 0
    rank: str | None = None
    showdown: Showdown | None = None
    winners: tuple[int, ...] = ()
    last_round: bool = False
    ended_early: bool = False
