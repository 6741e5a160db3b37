import json
from random import Random

import pytest

from boteco.bots import bots_for, coach_for
from boteco.bots.coach import verdicts
from boteco.games.records import parse_record, replay
from boteco.games.registry import GAMES, game_named
from boteco_client.cli.simulate import wilson_interval
from boteco_client.locales import Words
from boteco_client.locales.narration import advise
from tests.support.processes import boteco
from tests.support.tables import Bar, refused

CARD_GAMES = [name for name in GAMES if "sharp" in bots_for(game_named(name))]


@pytest.mark.parametrize("game", CARD_GAMES)
def test_hints_are_legal_moves_that_can_be_put_in_words(game):
    bar = Bar(Random(1)).open("Ana", "Bia", "Caio", game=game, seats=3, hints=True)
    for _ in range(60):
        if bar.table["due_at"]:
            bar.step()
        elif bar.table["status"] == "playing":
            move = bar.send(bar.on_turn, "hint")["move"]
            assert advise(Words(), game, move)
            bar.send(bar.on_turn, "move", move=move)


def test_there_are_no_hints_unless_the_host_allows_them():
    bar = Bar().open("Ana", "Bia", seats=2)
    with refused("no_hints"):
        bar.send(bar.on_turn, "hint")


def test_the_coach_judges_by_what_could_be_seen_and_not_by_how_it_turned_out():
    def judged(rivals_card):
        moves = [{"seat": 1, "type": "deal"}, {"seat": 0, "type": "bid", "tricks": 0}]
        record = {"game": "fodinha", "players": ["Ana", "Bia"], "first": 1, "moves": moves}
        moments = list(replay(parse_record(record | {"shuffles": [["5h", rivals_card, "4c"]]})))
        game = game_named("fodinha")
        return list(verdicts(game, coach_for(game), moments, 0))

    [verdict] = judged("5c")
    assert (verdict.better, verdict.cost > 0.8) == ({"type": "bid", "tricks": 1}, True)
    assert judged("6d") == [verdict]


def test_simulate_repeats_from_a_seed_and_counts_wins_by_bot():
    command = [
        "simulate",
        "mentiroso",
        "--bots",
        "random,sharp,random",
        "--games",
        "12",
        "--seed",
        "3",
        "--json",
    ]
    first, second = (json.loads(boteco(*command).stdout) for _ in range(2))
    assert first == second
    assert (first["games"], sum(first["wins"]), max(first["wins"])) == (12, 12, first["wins"][1])
    assert "no bot called" in boteco("simulate", "onze", "--bots", "steady,genius").stderr


def test_intervals_are_wilsons():
    assert wilson_interval(50, 100) == (0.4038, 0.5962)
