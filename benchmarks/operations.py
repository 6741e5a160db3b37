"""Billable Firestore operations in whole games, counted at the store's interface."""

from random import Random

from boteco.games.registry import GAMES, game_named
from boteco.tables.seating import seating_for
from tests.support.games import NAMES
from tests.support.tables import Bar

GAMES_PLAYED = 10
FREE_READS, FREE_WRITES = 50_000, 20_000


def run() -> None:
    print("| Table of four | Moves | Writes a move | Reads a move | Free games a day |")
    for game in GAMES:
        for people in (4, 1) if seating_for(game_named(game)).takes_bots else (4,):
            counts = [_count(game, people, seed) for seed in range(GAMES_PLAYED)]
            moves, writes, reads = (sum(each) / GAMES_PLAYED for each in zip(*counts, strict=True))
            free = int(min(FREE_WRITES / writes, FREE_READS / reads))
            who = "four people" if people == 4 else "one person, three bots"
            a_move = f"{writes / moves:.2f} | {reads / moves:.2f}"
            print(f"| {game}, {who} | {moves:.0f} | {a_move} | {free} |")


def _count(game: str, people: int, seed: int) -> tuple[int, int, int]:
    bar = Bar(Random(seed)).open(*NAMES[:people], game=game, seats=4)
    for _ in range(4 - people):
        bar.send(NAMES[0], "add_bot", level="steady")
    table = bar.finish().table
    paths = [write.path for commit in bar.store.commits for write in commit]
    # A listener is billed a read for each change that it is told of.
    heard = people * paths.count(f"tables/{bar.code}") + sum("/hands/" in path for path in paths)
    return table["step"], len(paths), bar.loads + heard
