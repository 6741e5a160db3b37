"""How often each bot wins, and how long `sharp` thinks."""

import statistics
import time
from itertools import islice
from random import Random
from typing import Any

from benchmarks.strangers import STRANGERS
from boteco.bots import Bot, bots_for
from boteco.bots.arena import turns
from boteco.games.registry import game_named
from boteco.games.shuffles import RandomShuffles
from boteco.model import Input
from boteco_client.cli.simulate import tournament

MATCHES = (
    ("fodinha", "steady random random random", 1000),
    ("fodinha", "sharp steady steady steady", 200),
    ("fodinha", "sharp stranger stranger stranger", 100),
    ("fodinha", "steady stranger stranger stranger", 400),
    ("mentiroso", "sharp steady steady steady", 1000),
    ("mentiroso", "sharp random random random", 400),
    ("mentiroso", "sharp stranger stranger stranger", 1000),
    ("mentiroso", "steady stranger stranger stranger", 1000),
    ("onze", "sharp steady", 600),
    ("onze", "sharp stranger", 100),
    ("onze", "steady stranger", 100),
)
_SEED = 2027
_MOVES_A_GAME, _DECISIONS_TIMED = 1500, 300


def run() -> None:
    for game, levels, games in MATCHES:
        bots = {**bots_for(game_named(game)), "stranger": STRANGERS[game]}
        results = tournament(game, [bots[level] for level in levels.split()], games, _SEED)
        (low, high), exact = results["intervals"][0], results.get("exact_bids")
        won = f"{results['wins'][0] / games:.1%} ({low:.0%} to {high:.0%})"
        bids = f"exact bids {exact[0]:.1%}, " if exact else ""
        print(
            f"| {game}: {levels} | {games} | {won} | {bids}{results['draws']} drawn |", flush=True
        )
    for game in ("fodinha", "mentiroso", "onze"):
        slowest = max(_milliseconds_p95(game, players) for players in game_named(game).players)
        print(
            f"| {game}: a decision, p95 at the slowest table size | {slowest:.1f} ms |", flush=True
        )


def _milliseconds_p95(name: str, players: int) -> float:
    game, chance, seconds = game_named(name), Random(_SEED), []

    def timed(*arguments: Any) -> Input | None:
        started = time.perf_counter()
        move = bots_for(game)["sharp"](*arguments)
        seconds.append(time.perf_counter() - started)
        return move

    bots: list[Bot] = [timed, *[bots_for(game)["steady"]] * (players - 1)]
    shuffle = RandomShuffles(chance)
    while len(seconds) < _DECISIONS_TIMED:
        state = game.start([""] * players, game.parse_options({}), 0, shuffle)
        list(islice(turns(game, state, bots, shuffle, chance), _MOVES_A_GAME))
    return 1000 * statistics.quantiles(seconds, n=20)[-1]
