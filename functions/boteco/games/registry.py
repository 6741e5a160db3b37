"""The one list of games. Rules, bots, layouts and strings are all found by these names."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from boteco.core.errors import Malformed

if TYPE_CHECKING:
    from boteco.games.game import AnyGame

GAMES = ("fodinha", "mentiroso", "onze", "roti")


def get_game(name: str) -> "AnyGame":
    """Imports a game on first use, which shortens a cold start and the wait for the home screen."""
    if name not in GAMES:
        raise Malformed("unknown_game", f"The games are: {', '.join(GAMES)}.")
    return _load(name)


@cache
def _load(name: str) -> "AnyGame":
    game: AnyGame = import_module(f"boteco.games.{name}.game").GAME
    return game
