"""Bots choose a move from one seat's views and nothing else.

Each game's package has a `bots` module, whose `BOTS` maps a level to a bot.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from boteco.core.models import Input
from boteco.games.game import AnyGame

Bot = Callable[[Any, Any, Random], Input | None]
"""(public view, private view, chance) -> move. Out of turn, None lets the chance go by."""


class Advice(NamedTuple):
    move: Input
    reason: str
    """What decided it, as a word of the game's own."""
    chance: float | None = None
    """How often that holds, where the bot worked it out."""


Adviser = Callable[[Any, Any, Random], Advice]
"""`sharp` on its turn, with its reason."""

Coach = Callable[[Any, Any, Random], list[tuple[Input, float]]]
"""Like a bot, but gives every move with what it is expected to cost."""


def adviser_for(game: AnyGame) -> Adviser | None:
    return getattr(import_module(f"boteco.games.{game.name}.bots"), "ADVISER", None)


def coach_for(game: AnyGame) -> Coach | None:
    return getattr(import_module(f"boteco.games.{game.name}.bots"), "COACH", None)


def bots_for(game: AnyGame) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = import_module(f"boteco.games.{game.name}.bots").BOTS
    return bots
