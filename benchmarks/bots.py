"""How often the bots beat rivals that they were not tuned on, and how long `sharp` thinks."""

import time
from itertools import islice
from random import Random
from typing import Any

from benchmarks import p95
from benchmarks.pools.unseen import UNSEEN
from boteco.core.models import Input
from boteco.games.bots import Bot, bots_for, play_bots
from boteco.games.registry import get_game
from boteco.games.shuffles import RandomShuffles
from boteco_client.cli.simulate import tournament, wilson_interval

# The game, its players, and how many games against each style.
MATCHES = (("fodinha", 4, 150), ("mentiroso", 4, 300), ("onze", 2, 150), ("onze", 4, 100))
_SEED = 2027
_MAX_MOVES, _DECISIONS_TIMED = 1500, 300


def run() -> None:
    for game, players, games in MATCHES:
        levels, pool = bots_for(get_game(game)), UNSEEN[game]
        tables = [[style] * (players - 1) for style in pool]
        for level in ("sharp", "steady"):
            wins = [_play_tournament(game, [levels[level], *rivals], games) for rivals in tables]
            overall = _format_share(sum(wins), len(wins) * games)
            print(f"| {game}, {players} players: {level}, overall | {overall} |")
        if players > 2:
            _play_tournament(game, [levels["sharp"], *pool[: players - 1]], games)
        _play_tournament(game, [levels["sharp"], *[levels["steady"]] * (players - 1)], games)
    for game in UNSEEN:
        slowest = max(_milliseconds_p95(game, players) for players in get_game(game).players)
        print(f"| {game}: a decision, p95 at the slowest table size | {slowest:.1f} ms |")


def _play_tournament(game: str, bots: list[Bot], games: int) -> int:
    """Prints the results, and returns the first bot's wins."""
    results = tournament(game, bots, games, _SEED)
    wins, exact = results["wins"][0], results.get("exact_bids")
    names = ", ".join(bot.__name__ for bot in bots)
    notes = f"{results['draws']} drawn, moves {results['moves']}"
    notes += f", exact bids {exact[0]:.1%}" if exact else ""
    print(f"| {game}: {names} | {_format_share(wins, games)} | {notes} |", flush=True)
    return wins


def _format_share(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.0%} to {high:.0%}) of {games}"


def _milliseconds_p95(name: str, players: int) -> float:
    game, rng, seconds = get_game(name), Random(_SEED), []

    def timed(*arguments: Any) -> Input | None:
        started = time.perf_counter()
        move = bots_for(game)["sharp"](*arguments)
        seconds.append(time.perf_counter() - started)
        return move

    bots: list[Bot] = [timed, *[bots_for(game)["steady"]] * (players - 1)]
    shuffle = RandomShuffles(rng)
    while len(seconds) < _DECISIONS_TIMED:
        state = game.start([""] * players, game.parse_options({}), 0, shuffle)
        list(islice(play_bots(game, state, bots, shuffle, rng), _MAX_MOVES))
    return 1000 * p95(seconds)
