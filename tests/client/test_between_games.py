"""A lobby between games, and which games the home screen puts first."""

import re

import pytest

from boteco.games.registry import GAMES, get_game
from boteco_client.locales import LANGUAGES, Translator
from boteco_client.state.table.rule_changes import describe_rules
from tests.support.club_scenario import finish, start_club


async def test_a_rematchs_lobby_shows_tonights_score(env):
    ana = await env.host_table("Bia", "Caio", options={"lives": 1})
    assert not ana.sees("Tonight's score")
    for uid in env.table.members:
        env.send(uid, "ready")
    finish(env)
    places = env.table.result.places
    await ana.until("Rematch", seconds=200)
    await ana.tap("Rematch")
    for name, own in zip(("Ana", "Bia", "Caio"), places, strict=True):
        assert ana.sees(f"Place {own}: {name}, {sum(it > own for it in places)} point")


async def test_a_clubs_lobby_shows_the_games_at_its_other_tables_too(env):
    scenario = await start_club(env, "Bia", "Caio")
    await scenario.play("Bia", "Caio")
    await scenario.ana.tap("Open a table")
    assert scenario.ana.sees("Tonight's score") and scenario.ana.sees(re.compile(r"Place \d: Caio"))


async def test_the_host_starts_without_someone_and_is_told_who_will_watch(env):
    caio = await env.new_client("Caio")
    ana = await env.host_table("Bia")
    env.send(caio.uid, "join", name="Caio")
    await caio.go(f"/t/{env.code}")
    assert not ana.buttons(re.compile("Start.*"))
    env.send("Bia", "ready")
    await ana.wait()
    assert not caio.buttons(re.compile("Start.*"))
    await ana.tap("Start without Caio")
    assert ana.sees("Caio will only watch this game.")
    await ana.tap("Start now")
    assert [seat.name for seat in env.table.seats] == ["Ana", "Bia"]
    assert caio.sees("You play the next game.")


async def test_a_change_of_rules_stays_beside_the_ready_button_until_it_is_agreed(env):
    env.open("Bia")
    ana = await env.new_client(route=f"/t/{env.code}")
    await ana.tap("Take a seat")
    env.send("Bia", "set_options", options={"lives": 3})
    env.send("Bia", "chat", text="And a clock")
    env.send("Bia", "configure", turn_seconds=45)
    await ana.wait(10)
    assert ana.sees("Bia changed the rules. Lives: 3 · Turn clock: 45 s")
    await ana.tap("I'm ready")
    assert not ana.sees("changed the rules")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_of_every_game_has_words(language):
    t = Translator(language)
    for game in GAMES:
        rules = get_game(game).parse_options({}).to_json()
        for name, value in (rules | {"game": game, "turn_seconds": 0, "hints": True}).items():
            words = describe_rules(t, {name: value})
            assert words and not re.search(r"_|True|False|\b(void|all)$", words), (name, words)
    assert describe_rules(t, {"from_a_later_release": 1}) == ""


async def test_a_visitor_asks_to_join_the_club_and_a_member_admits_them(env):
    scenario = await start_club(env)
    await scenario.ana.tap("Open a table")
    duda = await env.new_client("Duda", scenario.ana.route)
    await duda.tap("Take a seat")
    for name in ("Ask to join", "Take the request back"):
        await duda.tap(name)
    assert not scenario.ana.buttons("Admit")
    await duda.tap("Ask to join")
    await scenario.ana.tap("Admit")
    assert duda.uid in scenario.club.members and duda.sees("You are now in “Thursday”.")
    assert not duda.buttons("Ask to join")


async def test_home_puts_a_game_with_people_before_games_against_bots(env):
    ana = await env.host_table("Bia", title="Friends")
    for _ in range(4):
        env.open(ana.uid, seats=2)
        env.send(ana.uid, "add_bot", level="steady")
    await ana.go("/")
    [first, *_] = ana.buttons(re.compile(".* · .*"))
    assert first is ana.buttons(re.compile("Friends .*"))[0]
