"""How to play, the guided game, and tips."""

import re

import pytest

from boteco.games.registry import GAMES
from boteco_client.locales import Translator
from boteco_client.ui.games.fodinha.guide import GUIDE, ME
from tests.support.scenes.base import ORDINARY_NAMES

OFFER = "New? Learn in two minutes"
t = Translator()


@pytest.mark.parametrize("game", GAMES)
async def test_each_games_words_are_defined_a_tap_from_home(env, game):
    ana = await env.new_client()
    await ana.tap(f"{t(f'{game}.title')}: How to play")
    assert ana.route == f"/rules/{game}" and ana.sees("The words")


async def test_the_guided_game_is_won_by_following_it_offline(env):
    ana = await env.new_client()
    ana.network.cut()
    await ana.tap(OFFER)
    script = [step for step in GUIDE.script if isinstance(step, str) or step[0] == ME]
    for step, after in zip(script, [*script[1:], None], strict=True):
        if isinstance(step, str):
            await ana.until(t(f"fodinha.guide.{step}"))
            if isinstance(after, str):
                await ana.tap("Go on")
            continue
        move = step[1].to_json()
        name = {"deal": "Deal", "bid": "Bid 1 trick"}.get(move["type"])
        await ana.tap(name or re.compile(f"{t.card(move['card'])}(, manilha)?"))
    assert ana.sees("Zeca, 0 lives") and ana.sees("Dona Lu, 0 lives") and ana.sees("Ana, 2 lives")
    await ana.tap("Let's play")
    assert ana.route == "/" and not ana.buttons(OFFER)


async def test_a_wrong_move_in_the_guide_is_told_the_right_one(env):
    ana = await env.new_client(route="/guided/fodinha")
    await ana.tap("Go on", then=2)
    await ana.tap("Go on", then=2)
    await ana.tap("Bid 0 tricks")
    assert ana.sees("This time: Bid 1 trick.") and ana.buttons("Bid 1 trick")


async def test_the_lesson_is_offered_in_a_lobby_and_skipping_it_leads_back_there(env):
    ana = await env.host_table()
    await ana.tap(OFFER)
    await ana.tap("Skip the lesson")
    assert ana.route == f"/t/{env.code}" and ana.sees("Table code") and not ana.buttons(OFFER)


async def test_an_offer_that_was_turned_down_is_not_made_again(env):
    ana = await env.new_client()
    await ana.tap("I know how to play")
    await ana.reload()
    assert ana.buttons("Fodinha: How to play") and not ana.buttons(OFFER)


async def test_a_tip_is_shown_only_once(env):
    tip = t("mentiroso.first.played")

    def just_played(p):
        return p["pile_size"] and p["turn"] == [0]

    ana = await env.at_position(
        "mentiroso", 3, just_played, {"explains": True}, names=ORDINARY_NAMES
    )
    assert ana.sees(tip)
    await ana.reload()
    assert ana.buttons("¡Mentiroso!") and not ana.sees(tip)


async def test_against_bots_a_hint_is_always_there_and_gives_its_reason(env):
    ana = await env.new_client()
    await ana.tap("Fodinha: Against bots", then=5)
    if ana.buttons("Deal"):
        await ana.tap("Deal", then=5)
    await ana.tap("Hint")
    assert ana.sees(re.compile(r"Bid [01] tricks?\. You make it .+\."))
