"""boteco simulate"""

import math
from collections import deque
from functools import partial
from itertools import islice
from multiprocessing import Pool
from random import Random, SystemRandom
from statistics import median
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.games.bots import Bot, bots_for, play_bots
from boteco.games.registry import get_game
from boteco.games.shuffles import RandomShuffles
from boteco_client.cli.terminal import fail, print_json, print_line

_Z_95 = 1.96
_MAX_MOVES = 50_000


def simulate(
    game: Annotated[str, typer.Argument(help="The game's name.", show_default=False)],
    bots: Annotated[
        str, typer.Option(help="A level for each seat.")
    ] = "sharp,steady,steady,steady",
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 100,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same games.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Have bots play each other, changing seats each game."""
    levels = [level.strip() for level in bots.split(",")]
    try:
        rules = get_game(game)
        rules.require_players(len(levels))
    except Refusal as refusal:
        fail(refusal.message)
    if unknown := [level for level in levels if level not in bots_for(rules)]:
        fail(f"{game} has no bot called {unknown[0]}. It has: {', '.join(bots_for(rules))}.")
    seed = SystemRandom().getrandbits(32) if seed is None else seed
    players = [bots_for(rules)[level] for level in levels]
    results = tournament(game, players, games, seed)
    if as_json:
        print_json(results | {"bots": levels})
        return
    for place, level in enumerate(levels):
        wins, (low, high) = results["wins"][place], results["intervals"][place]
        exact = results.get("exact_bids")
        bids = f", exact bids {exact[place]:.1%}" if exact else ""
        print_line(f"{level:8} won {wins:4}: {wins / games:6.1%} ({low:.1%} to {high:.1%}){bids}")
    print_line(f"No winner: {results['draws']}. Intervals are 95%. Seed: {results['seed']}.")


def tournament(game: str, players: list[Bot], games: int, seed: int) -> Json:
    console = Console(stderr=True)
    with Pool() as pool:
        running = pool.imap(partial(_play, game, players, seed), range(games))
        played = list(track(running, game, games, console=console, disable=not console.is_terminal))

    def totals(key: str) -> list[int]:
        return [sum(each) for each in zip(*(result[key] for result in played), strict=True)]

    wins, lengths = totals("won"), [result["moves"] for result in played]
    results: Json = {"games": games, "wins": wins, "seed": seed}
    results["intervals"] = [wilson_interval(each, games) for each in wins]
    results["draws"] = sum(not any(result["won"]) for result in played)
    results["moves"] = {"median": median(lengths), "longest": max(lengths)}
    if "bids_made" in played[0]:
        results["exact_bids"] = [
            h / m for h, m in zip(totals("bids_hit"), totals("bids_made"), strict=True)
        ]
    return results


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    middle, scale = wins + _Z_95**2 / 2, games + _Z_95**2
    return round(abs(middle - spread) / scale, 4), round((middle + spread) / scale, 4)


def _play(name: str, players: list[Bot], seed: int, number: int) -> Json:
    """Plays one game. Its results are in the order of `players`, wherever they sat."""
    game, rng, count = get_game(name), Random(f"{seed}/{number}"), len(players)
    seats = [(place + number) % count for place in range(count)]
    bots = [players[seats.index(seat)] for seat in range(count)]
    shuffle = RandomShuffles(rng)
    state = game.start([""] * count, game.parse_options({}), rng.randrange(count), shuffle)
    played = islice(play_bots(game, state, bots, shuffle, rng), _MAX_MOVES)
    [(moves, (_, _, state))] = deque(enumerate(played, 1), maxlen=1)
    public = game.public_view(state).to_json()
    tallies: Json = {
        key: [public[key][s] for s in seats] for key in ("bids_made", "bids_hit") if key in public
    }
    return {"won": [seat in public["winners"] for seat in seats], "moves": moves, **tallies}
