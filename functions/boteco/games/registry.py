"""The one list of games. Bots, layouts and strings are found by these names."""

from boteco.games.fodinha.game import FODINHA
from boteco.games.protocol import AnyGame
from boteco.refusals import Malformed

GAMES: dict[str, AnyGame] = {game.name: game for game in (FODINHA,)}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Malformed("unknown_game", f"The games are: {', '.join(GAMES)}.")
    return GAMES[name]
