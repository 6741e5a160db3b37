"""Billable Firestore operations in whole games, counted at the store's interface."""

from random import Random

from tests.support.games import NAMES
from tests.support.tables import TableFixture

GAMES_PLAYED = 10
FREE_READS, FREE_WRITES = 50_000, 20_000


# For each table of four, how many are people and how they let a claim go.
TABLES = [
    *((game, people, "") for game in ("fodinha", "mentiroso") for people in (4, 1)),
    *(("onze", 4, way) for way in ("all wave", "half wave", "none waves", "all wave, one by one")),
    ("onze", 1, "all wave"),
    ("roti", 4, ""),
]
_SHARE_WHO_WAVE = {"all": 1, "half": 0.5}


def run() -> None:
    print("| Table of four | Moves | Writes a move | Reads a move | Free games a day |")
    for game, people, way in TABLES:
        counts = [_count(game, people, way, seed) for seed in range(GAMES_PLAYED)]
        moves, writes, reads = (sum(each) / GAMES_PLAYED for each in zip(*counts, strict=True))
        free = int(min(FREE_WRITES / writes, FREE_READS / reads))
        a_move = f"{writes / moves:.2f} | {reads / moves:.2f}"
        print(f"| {game}, {people} people {way} | {moves:.0f} | {a_move} | {free} |", flush=True)


def _count(game: str, people: int, way: str, seed: int) -> tuple[int, int, int]:
    fixture = TableFixture(rng := Random(seed)).open(*NAMES[:people], game=game, seats=4)
    for _ in range(4 - people):
        fixture.send(NAMES[0], "add_bot", level="steady")
    while (table := fixture.table)["status"] != "finished":
        if table["window"]:
            _let_the_window_go(fixture, _SHARE_WHO_WAVE.get(way.split()[0], 0), rng)
        elif table["due_at"]:
            fixture.step()
        else:
            move = fixture.bot_move()
            # As Boteco's client does.
            waves_ahead = people == 4 and move["type"] == "discard" and "one by one" not in way
            fixture.send(fixture.on_turn, "move", move=move, wave=waves_ahead)
    paths = [write.path for commit in fixture.store.commits for write in commit]
    # A listener is billed a read for each change that it is told of.
    heard = people * paths.count(f"tables/{fixture.code}") + sum(
        "/hands/" in path for path in paths
    )
    return table["step"], len(paths), fixture.loads + heard


def _let_the_window_go(fixture: TableFixture, share_who_wave: float, rng: Random) -> None:
    window = fixture.table["window"]
    for seat in window["waiting"]:
        if rng.random() < share_who_wave:
            fixture.send(NAMES[seat], "wave", step=window["step"])
    if fixture.table["window"] and fixture.table["window"]["step"] == window["step"]:
        fixture.wait(60)
        for name in fixture.table["members"]:  # Each client's clock runs out.
            fixture.send(name, "tick")
