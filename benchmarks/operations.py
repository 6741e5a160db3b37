"""Billable Firestore operations in whole games, counted at the store's interface."""

from random import Random
from typing import NamedTuple

from benchmarks import print_row
from tests.support.games import NAMES
from tests.support.tables import TableFixture

GAMES_PLAYED = 10
FREE_READS, FREE_WRITES = 50_000, 20_000


class Scenario(NamedTuple):
    game: str
    people: int
    """The other seats of the four are bots."""
    wave_rate: float = 1
    """How often a person sends `wave` to give up a claim, rather than let its window run out."""
    waves_with_discard: bool = False
    """Whether a person gives up their claim in the command that discards, as the client does."""


SCENARIOS = {
    "Fodinha, four people": Scenario("fodinha", 4),
    "Fodinha, one person and three bots": Scenario("fodinha", 1),
    "Mentiroso, four people": Scenario("mentiroso", 4),
    "Mentiroso, one person and three bots": Scenario("mentiroso", 1),
    "Onze, four people who let each card go": Scenario("onze", 4, waves_with_discard=True),
    "The same, waiting out half of the cards": Scenario("onze", 4, 0.5, waves_with_discard=True),
    "The same, waiting out every card": Scenario("onze", 4, 0, waves_with_discard=True),
    "Onze, four programs that send each `wave` separately": Scenario("onze", 4),
    "Onze, one person and three bots": Scenario("onze", 1),
    "Rôti, four people": Scenario("roti", 4),
}


def run() -> None:
    print_row("Table of four", "Moves", "Writes a move", "Reads a move", "Free games a day")
    for name, scenario in SCENARIOS.items():
        counts = [_count_operations(scenario, seed) for seed in range(GAMES_PLAYED)]
        moves, writes, reads = (sum(each) / GAMES_PLAYED for each in zip(*counts, strict=True))
        free_games = int(min(FREE_WRITES / writes, FREE_READS / reads))
        print_row(name, f"{moves:.0f}", f"{writes / moves:.2f}", f"{reads / moves:.2f}", free_games)


def _count_operations(scenario: Scenario, seed: int) -> tuple[int, int, int]:
    """Plays one game, and returns its moves, writes and reads."""
    rng, people = Random(seed), scenario.people
    fixture = TableFixture(rng).open(*NAMES[:people], game=scenario.game, seats=4)
    for _ in range(4 - people):
        fixture.send(NAMES[0], "add_bot", level="steady")
    while (table := fixture.table)["status"] != "finished":
        if table["window"]:
            _close_claim_window(fixture, scenario.wave_rate, rng)
        elif table["due_at"]:
            fixture.step()
        else:
            move = fixture.bot_move()
            wave = scenario.waves_with_discard and move["type"] == "discard"
            fixture.send(fixture.on_turn, "move", move=move, wave=wave)
    paths = [write.path for commit in fixture.store.commits for write in commit]
    # A listener is billed a read for each change that it is told of.
    table_changes = paths.count(f"tables/{fixture.code}")
    hand_changes = sum("/hands/" in path for path in paths)
    return table["step"], len(paths), fixture.loads + people * table_changes + hand_changes


def _close_claim_window(fixture: TableFixture, wave_rate: float, rng: Random) -> None:
    window = fixture.table["window"]
    for seat in window["waiting"]:
        if rng.random() < wave_rate:
            fixture.send(NAMES[seat], "wave", step=window["step"])
    if fixture.table["window"] and fixture.table["window"]["step"] == window["step"]:
        fixture.wait(60)
        for name in fixture.table["members"]:  # Each client's clock runs out.
            fixture.send(name, "tick")
