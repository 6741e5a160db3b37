"""The scorekeeper against the engine: the rounds of games between bots are entered on a sheet."""

from itertools import product
from random import Random

import pytest

from boteco.games.game import Cell
from boteco.games.records import parse_record, replay, result_of
from boteco.games.registry import get_game
from boteco.games.sheets import ScoreSheet, work_out
from tests.support.clubs import ClubFixture
from tests.support.games import play_bot_game
from tests.support.sheets import sheet_of

FODINHA, ONZE = get_game("fodinha"), get_game("onze")
HOUSE_RULES = {
    "scoring": ["lives", "points"],
    "ties": ["void", "cancel", "suit"],
    "dealer_must_miss": [False, True],
    "sudden_death": [False, True],
    "manilhas": ["vira", "fixed"],
    "first_hand": ["one", "largest"],
    "max_hand": [0, 1, 3],
}
AS_A_ROUND_OPENS = {
    "fodinha": ("round", "dealer", "hand_size", "lives", "points", "turn"),
    "onze": ("round", "contract", "scores", "turn"),
}


def play(game, options, seed, moves):
    """Two games in three have latecomers, and one in three a last round, within `moves` moves."""
    rng = Random(seed)
    players = rng.choice(game.players)
    late = [(rng.randrange(moves), "steady")] * min(seed % 3, game.players[-1] - players)
    last_round_at = rng.randrange(moves // 2, moves) if rng.random() < 1 / 3 else None
    *_, (_, record) = play_bot_game(game, ["steady"] * players, options, seed, late, last_round_at)
    return record


def check(record):
    """Returns what was unusual about the game."""
    frames, fields = list(replay(parse_record(record))), sheet_of(record)
    club = ClubFixture().create_club("Ana")
    answer, result = club.send_to_club("Ana", "record_game", **fields), result_of(frames)
    assert answer["places"] == list(result.places)
    stored = club.ask("Ana", "score_sheet", table=answer["table"])["sheet"]
    worked = work_out(ScoreSheet.model_validate(stored))
    assert worked.result.winners == result.winners
    assert worked.result.ended_early == result.ended_early
    if record["game"] == "fodinha":
        assert worked.result.statistics == result.statistics
    dealt = [each.public for each in frames[1:] if each.event.type == "dealt"]
    for kept, played in zip(worked.rounds, dealt, strict=True):
        for name in AS_A_ROUND_OPENS[record["game"]]:
            assert getattr(kept.opened, name) == getattr(played, name), (kept.number, name)
    is_late = len(fields["players"]) > len(record["players"])
    return {"late": is_late, "early": result.ended_early, "shared": len(result.winners) != 1}


def test_every_house_rule_that_a_sheet_offers_is_tried():
    assert {*HOUSE_RULES, "lives"} == set(FODINHA.sheet.options)


@pytest.mark.parametrize("scoring", HOUSE_RULES["scoring"])
def test_fodinha_comes_out_as_the_engine_has_it_under_every_mix_of_house_rules(scoring):
    rules, seen = HOUSE_RULES | {"scoring": [scoring]}, []
    for seed, values in enumerate(product(*rules.values())):
        options = dict(zip(rules, values, strict=True)) | {"lives": 1 + seed % 5}
        options |= {"ties_carry": seed % 2 == 0, "blind_one": seed % 7 == 0}
        seen.append(check(play(FODINHA, options, seed, moves=60)))
    assert all(any(each[case] for each in seen) for case in seen[0])


def test_onze_comes_out_as_the_engine_has_it():
    seen = [check(play(ONZE, {}, seed, moves=400)) for seed in range(6)]
    assert {each["late"] for each in seen} == {each["early"] for each in seen} == {True, False}


def first_round(options, figures):
    options = FODINHA.parse_options({"first_hand": "largest", "max_hand": 3} | options).to_json()
    sheet = ScoreSheet(game="fodinha", options=options, from_rounds=(1, 1, 1), rounds=(figures,))
    return work_out(sheet).rounds[0]


def test_only_the_dealer_has_a_barred_bid():
    shown = first_round({"dealer_must_miss": True}, {"bids": (None, 1, 1)})
    assert shown.next_cell == Cell("bids", 0)
    assert [bid for bid in range(5) if shown.refusal_for(shown.next_cell, bid)] == [1, 4]
    shown = first_round({"dealer_must_miss": True}, {"bids": (None, 1, None)})
    assert [bid for bid in range(5) if shown.refusal_for(shown.next_cell, bid)] == [4]


@pytest.mark.parametrize(
    ("ties", "taken", "filled_in"),
    [("void", 2, 0), ("void", 1, None), ("cancel", 1, None), ("suit", 1, 1)],
)
def test_the_last_tricks_are_filled_in_only_where_no_tie_can_hide(ties, taken, filled_in):
    shown = first_round({"ties": ties}, {"bids": (1, 1, 1), "tricks": (None, 1, None)})
    assert shown.with_figure(Cell("tricks", 2), taken).get(Cell("tricks", 0)) == filled_in
