"""`steady` bots finish every game, at every table size."""

from multiprocessing import Pool

from boteco.games.registry import GAMES, get_game
from tests.support.games import NAMES, bots_play

GAMES_PLAYED = 200


def run() -> None:
    with Pool() as pool:
        for game in GAMES:
            lengths = sorted(pool.starmap(_moves, [(game, seed) for seed in range(GAMES_PLAYED)]))
            median = lengths[len(lengths) // 2]
            print(f"| {game} | {len(lengths)} finished | median {median} | longest {lengths[-1]} |")


def _moves(name: str, seed: int) -> int:
    """A game that is stuck raises."""
    game = get_game(name)
    sizes = [size for size in game.players if size <= len(NAMES)]
    return sum(1 for _ in bots_play(game, ["steady"] * sizes[seed % len(sizes)], {}, seed)) - 1
