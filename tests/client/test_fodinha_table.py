"""What Fodinha's table says at a glance, and its presets."""

import re
from statistics import median

import pytest

from boteco.games.registry import get_game
from boteco_client.ui.games.fodinha.score_sheet import rounds_in
from boteco_client.ui.games.fodinha.setup import PRESETS, USUAL_MOVES, minutes
from boteco_client.ui.games.setup import PlayerCount
from tests.support.games import play_bot_game
from tests.support.scenes.base import ORDINARY_NAMES
from tests.support.tables import TableFixture


async def fodinha(env, players, when, **options):
    return await env.at_position("fodinha", players, when, names=ORDINARY_NAMES, options=options)


def said(client, pattern):
    return [words for words in client.words if re.search(pattern, words)]


async def test_the_card_that_is_marked_as_winning_takes_the_trick(env):
    ana = await fodinha(
        env,
        4,
        lambda p: (
            p["last_trick"]
            and not p["trick"]
            and p["phase"] == "play"
            and sum(p["tricks"]) == len(p["played"]) / 4 == 1
        ),
    )
    taker = env.table.seats[env.table.public["tricks"].index(1)].name
    assert [words.split()[0] for words in said(ana, "Winning")] == [taker]


async def test_a_tie_is_marked_on_each_equal_card(env):
    ana = await fodinha(
        env,
        4,
        lambda p: p["phase"] == "play" and p["last_trick"] and not any(p["tricks"] + p["trick"]),
    )
    assert len(said(ana, "plays the .* A tie!")) >= 2 and not said(ana, "Winning")


@pytest.mark.parametrize(("bid", "words"), [(1, "2 short"), (3, "All bid"), (4, "1 over")])
async def test_the_bids_are_set_against_the_tricks(env, bid, words):
    ana = await fodinha(
        env, 4, lambda p: (p["round"], p["phase"]) == (3, "play") and sum(p["bids"]) == bid
    )
    assert ana.sees(f"Round 3, next: 4 cards. Bids: {words}.")


async def test_a_round_ends_with_who_missed(env):
    ana = await fodinha(env, 4, lambda p: p["phase"] == "deal" and p["lost"] == [0, 0, 1, 0])
    assert [words.split(",")[0] for words in said(ana, "\N{MINUS SIGN}1")] == ["Caio"]


async def test_the_score_sheet_has_each_round_once_and_gains_those_that_end_under_it(env):
    ana = await fodinha(env, 3, lambda p: (p["round"], p["phase"]) == (3, "play"))
    await ana.tap(re.compile(".* Score sheet"))
    assert [line.split(";")[0] for line in said(ana, "^\\d cards?;")] == ["2 cards", "1 card"]
    while env.table.public["phase"] == "play":
        env.play_turn()
        await ana.wait(3)
    public, [newest, *earlier] = env.table.public, said(ana, "^\\d cards?;")
    assert f"Bia: bid {public['bids'][1]}, won {public['tricks'][1]}" in newest
    assert len(earlier) == 2


def test_the_score_sheet_of_a_long_game_has_every_round():
    fixture = TableFixture().open("Bia", seats=5, options={"lives": 8})
    for _ in range(4):
        fixture.send("Bia", "add_bot", level="steady")
    fixture.finish()
    assert len(fixture.send("Bia", "events")["events"]) == 1000
    events = fixture.send("Bia", "events", types=["dealt", "bid", "trick_taken", "scored"])[
        "events"
    ]
    rounds, public = rounds_in(events), fixture.table["public"]
    assert len(rounds) == public["round"]
    exact = [sum(n in it.bids and it.bids[n] == it.tricks[n] for it in rounds) for n in range(5)]
    assert exact == public["bids_hit"]


async def test_a_preset_is_one_tap_and_the_next_table_starts_from_it(env):
    ana = await env.host_table("Bia")
    assert not ana.buttons("Lives: more") and ana.sees("Times are for 2 players.")
    await ana.tap(re.compile("The bar's, about .* min"))
    rules = env.table.options
    assert (rules["dealer_must_miss"], rules["blind_one"], rules["ties"]) == (True, True, "cancel")
    await ana.go("/new/fodinha")
    await ana.tap("Open the table")
    env.code = ana.route.rpartition("/")[2]
    assert env.table.options == rules
    await ana.tap(re.compile("Classic, .*"))
    assert not env.table.options["blind_one"]


async def test_a_rule_that_no_preset_has_is_never_folded_away(env):
    ana = await env.host_table(options={"lives": 3})
    assert ana.buttons("Lives: more") and not ana.sees("Sudden death")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_length_is_that_of_real_games(preset):
    game, rules = get_game("fodinha"), PRESETS[preset]
    lengths = (
        sum(1 for _ in play_bot_game(game, ["steady"] * 4, rules, seed)) for seed in range(15)
    )
    assert median(lengths) == pytest.approx(USUAL_MOVES[preset][2], rel=0.3)


def test_six_people_need_three_quarters_of_an_hour_or_ten_minutes():
    assert [minutes(preset, PlayerCount(6)) for preset in ("classic", "quick")] == [45, 10]
