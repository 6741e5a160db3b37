"""Phones that leave the felt and the sound to a shared screen, and keep in step with it."""

import re

import pytest

from boteco_client.state.table.feed import SECONDS_BEHIND_A_SCREEN
from tests.support.controls import walk
from tests.support.scenes.base import EVERY_CONTRACT
from tests.support.shared_screen import (
    OVER,
    allow_sound,
    draws,
    event_shown,
    finish,
    new_tv,
)


async def test_phones_leave_the_sound_only_to_a_screen_that_can_play_it(env):
    ana = await env.host_table("Bia", seats=2, options={"lives": 5})
    tv = await new_tv(env)
    await ana.tap("Only my hand")

    async def phone_sounds():
        ana.sounds.clear()
        env.play_turn()
        await ana.wait(6)
        return bool(ana.sounds)

    assert "check_sound" in tv.page_events and await phone_sounds()
    await allow_sound(tv)
    tv.sounds.clear()
    assert not await phone_sounds() and tv.sounds
    await tv.tap("Turn sound off", then=2)
    assert await phone_sounds()
    await tv.tap("Turn sound on")
    await allow_sound(tv, "no")
    assert await phone_sounds()


@pytest.mark.parametrize(("pace", "presses"), [("brisk", []), ("calm", ["Only my hand"])])
async def test_a_phone_is_never_ahead_of_the_screen_nor_a_hand_far_behind(env, pace, presses):
    client = await env.new_client(profile={"pace": pace})
    ana = await env.host_table("Bia", client=client, seats=2, options={"lives": 1})
    tv = await new_tv(env)
    for name in presses:
        await ana.tap(name)
    while env.table.status == "playing":
        env.play_turn()
    behind = 0
    while not ana.sees(OVER):
        assert event_shown(ana) <= event_shown(tv) and ana.sees("Pause the game")
        behind = behind + 0.1 if event_shown(ana) < event_shown(tv) else 0
        assert behind < SECONDS_BEHIND_A_SCREEN + 0.25
        was_on_tv = tv.sees(OVER)
        await ana.wait(0.1)
    assert was_on_tv


async def test_a_phone_does_not_offer_to_skip_before_it_has_shown_who_is_out(env):
    ana = await env.host_table(seats=4, options={"lives": 1})
    await new_tv(env)
    for _ in range(3):
        env.send(ana.uid, "add_bot", level="steady")
    while not env.table.seats[0].out:
        await ana.wait(1.1)
        if env.table.awaited:
            public = env.table.public
            if public["phase"] == "bid":
                env.send(ana.uid, "move", move={"type": "bid", "tricks": public["hand_size"]})
            else:
                env.play_turn()
    assert "play_out" in env.table.permissions[ana.uid].ops
    await ana.wait(0.3)
    assert not ana.buttons("Skip to the end")
    await ana.until("Skip to the end")


async def hand_only(env, game, when, **fields):
    ana = await env.at_position(game, 5, lambda p: p["turn"] == [0] and when(p), **fields)
    env.send("TV", "attach_screen")
    await ana.wait()
    await ana.tap("Only my hand")
    return ana, env.table.step


async def test_only_the_hand_still_has_the_others_cards_in_a_blind_round(env):
    ana, step = await hand_only(
        env, "fodinha", lambda p: p["phase"] == "bid", options={"blind_one": True}
    )
    assert sum(" holds " in each for each in ana.words) == 4
    await ana.tap(re.compile(r"Bid \d.*"))
    assert env.table.step > step


async def test_only_the_hand_still_has_mentirosos_rank_and_leaves_the_verdict_to_the_screen(env):
    ana, _ = await hand_only(env, "mentiroso", lambda p: p["rank"])
    assert ana.sees("in the pile")
    await ana.tap("¡Mentiroso!", then=1.5)
    assert env.table.public["showdown"] and not ana.sees(re.compile("^(A lie|The truth)!, "))
    assert not [it for it in walk(ana.page.controls[0]) if str(it.key).startswith("shown-")]


async def test_only_the_hand_still_has_onzes_piles_and_the_melds_that_can_be_added_to(env):
    position = {"melds": EVERY_CONTRACT[:6], "hand": ["8c", "Qd"]}
    ana, step = await hand_only(env, "onze", lambda p: p["phase"] == "play", **position)
    assert all(draws(ana, key) for key in ("stock", "meld-5")) and not draws(ana, "seat-2")
    await ana.tap("8 of clubs")
    await ana.tap("It fits in 2 places")
    await ana.tap(re.compile("Put the .*"))
    assert env.table.step > step


async def test_at_a_party_the_card_is_on_the_screen_and_the_phone_draws(env):
    ana, step = await hand_only(env, "roti", lambda p: p["in_force"])
    tv = await new_tv(env)
    assert draws(tv, "card") and draws(tv, "in-force") and not draws(ana, "card")
    await ana.tap(re.compile(r"Rules in force: \d+"))
    assert draws(ana, "whole-list")
    await ana.tap("Back to the card")
    await ana.tap("Draw")
    assert env.table.step > step


async def hand_only_at_a_result(env):
    ana = await env.host_table("Bia", seats=2, options={"lives": 1})
    tv = await new_tv(env)
    await ana.tap("Only my hand")
    await finish(env, tv)
    return ana, tv


async def start_rematch(env, ana):
    env.code = env.send(ana.uid, "rematch")["table"]
    await ana.go(f"/t/{env.code}")
    await ana.wait(1)
    for uid in (ana.uid, "Bia"):
        env.send(uid, "ready")
    await ana.wait(1)


async def test_a_rematch_that_starts_at_once_takes_the_screen_from_the_result(env):
    ana, tv = await hand_only_at_a_result(env)
    await start_rematch(env, ana)
    assert draws(tv, "cloth") and not draws(ana, "cloth")


async def test_phones_get_the_cloth_back_at_a_rematch_that_the_screen_never_came_to(env):
    ana, tv = await hand_only_at_a_result(env)
    await tv.close()
    await start_rematch(env, ana)
    assert draws(ana, "cloth")
