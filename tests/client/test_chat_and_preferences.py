"""Avatars, chat, nudges and the settings that change how a table plays."""

import re

import pytest

from boteco_client.ui.widgets.text import text_width
from tests.support.controls import walk
from tests.support.scenes.base import ORDINARY_NAMES

CARD = re.compile(r"\w+ of \w+(, manilha)?")
A_BOTS_LINE = re.compile(r"^(Zeca|Dona Lu|Tião): ")


def drawn(client, key):
    return next(each for each in walk(client.page.controls[0]) if each.key == key)


def my_play(p):
    return (p["turn"], p["phase"]) == ([0], "play")


async def fodinha(env, players, when, profile=None, **options):
    return await env.at_position(
        "fodinha", players, when, profile, names=ORDINARY_NAMES, options=options
    )


async def test_the_avatar_is_used_at_a_table_and_can_be_changed_there(env):
    ana = await env.new_client()
    for name in ("Choose a face", "Owl", "Fodinha: With friends", "Open the table"):
        await ana.tap(name)
    env.code = ana.route.rpartition("/")[2]
    assert env.table.seats[0].avatar == "owl"
    await ana.tap("Frog")
    assert env.table.seats[0].avatar == ana.app.ctx.device.profile.avatar == "frog"


async def test_what_is_said_is_in_the_strip_for_a_while_and_marks_the_speakers_seat(env):
    ana = await fodinha(env, 4, my_play)
    for name in ("Bia", "Duda"):
        env.send(name, "chat", text=f"I am {name}")
    await ana.wait()
    assert ana.sees("Bia: I am Bia") and ana.sees("Duda: I am Duda")
    assert drawn(ana, "mark-speaking-1").left < drawn(ana, "mark-speaking-3").left
    await ana.wait(5)
    assert not ana.sees("I am")


async def test_a_message_of_sixty_letters_is_shown_whole(env):
    ana, words = (
        await fodinha(env, 5, my_play),
        "Quem foi que embaralhou isso aqui? Nunca vi mão tão ruim não",
    )
    env.send("Bia", "chat", text=words)
    await ana.resize((320, 568))
    [shown] = [it for it in walk(drawn(ana, "speech")) if getattr(it, "value", "") == words]
    assert text_width(words, shown.size) < shown.max_lines * (drawn(ana, "speech").width - 60)


async def test_the_sound_is_one_tap_from_the_table(env):
    ana = await fodinha(env, 3, my_play)
    await ana.tap("Turn sound off")
    assert not ana.app.ctx.device.profile.sound and ana.buttons("Turn sound on")


async def test_a_reaction_is_sent_without_leaving_the_table(env):
    ana = await fodinha(env, 3, my_play)
    await ana.tap("Chat")
    assert ana.sees("Your turn: play a card")
    await ana.tap("Cheers")
    assert env.table.chat[-1].text == "🍺" and drawn(ana, "mark-speaking-0")
    assert not ana.buttons("Cheers")


@pytest.mark.parametrize("bots_talk", [True, False])
async def test_the_bots_have_lines_unless_they_are_muted(env, bots_talk):
    ana, heard = await env.new_client(profile={"bots_talk": bots_talk}), False
    await ana.tap("Fodinha: Against bots", then=0)
    for _ in range(10):
        await ana.wait(0.3)
        heard |= ana.sees(A_BOTS_LINE)
    assert ana.sees("Zeca") and heard == bots_talk


async def test_someone_slow_can_be_nudged_and_hears_it(env):
    bia = await env.new_client("Bia")
    ana = await env.host_table(seats=2)
    env.send(bia.uid, "join", name="Bia")
    await bia.go(f"/t/{env.code}")
    slow, waiting = (ana, bia) if env.table.public["turn"] == [0] else (bia, ana)
    nudge = re.compile("Nudge .*")
    assert not waiting.buttons(nudge)
    await waiting.wait(20)
    slow.sounds.clear()
    assert not slow.buttons(nudge)
    await waiting.tap(nudge)
    assert slow.sees("nudges you") and slow.sounds == ["turn"] and not waiting.buttons(nudge)


@pytest.mark.parametrize("passes_right", [False, True])
async def test_play_can_be_shown_passing_to_the_right(env, passes_right):
    ana = await fodinha(env, 4, my_play, {"passes_right": passes_right})
    assert (drawn(ana, "lives-1").left > drawn(ana, "lives-3").left) == passes_right


@pytest.mark.parametrize("is_on", [True, False])
@pytest.mark.parametrize(
    ("setting", "phase", "cards"), [("plays_only_card", "play", 1), ("deals_itself", "deal", 1)]
)
async def test_a_forced_move_plays_itself_if_the_setting_is_on(env, setting, phase, cards, is_on):
    def when(p):
        return (p["turn"], p["phase"], p["hand_size"]) == ([0], phase, cards)

    ana = await fodinha(env, 3, when, {setting: is_on})
    await ana.wait(6)
    assert len(ana.network.times_of("move")) >= 1 if is_on else not ana.network.times_of("move")


async def test_a_move_with_a_choice_is_never_automatic(env):
    def when(p):
        return my_play(p) and p["hand_size"] == 2 and not p["last_trick"]

    ana = await fodinha(env, 3, when, {"plays_only_card": True, "deals_itself": True})
    await ana.wait(10)
    assert not ana.network.times_of("move")


async def test_pace_is_a_setting(env):
    async def seconds_to_show_three_bids(pace):
        def when(p):
            return (p["turn"], p["phase"], p["dealer"]) == ([1], "bid", 0)

        ana, tenths = await fodinha(env, 4, when, {"pace": pace}), 0
        await ana.wait(3)
        for _ in range(3):
            env.play_turn()
        while not ana.sees("How many tricks"):
            await ana.wait(0.1)
            tenths += 1
        return tenths

    brisk, usual, calm = [await seconds_to_show_three_bids(p) for p in ("brisk", "usual", "calm")]
    assert brisk < usual < calm


async def test_someone_who_is_out_calls_the_winner_and_gets_an_award_if_right(env):
    def when(p):
        return not p["lives"][0] and sum(map(bool, p["lives"])) == 2 and p["lives"][1]

    ana = await fodinha(env, 3, when, lives=2)
    assert not ana.buttons("Skip to the end")
    await ana.tap("Bet on Bia")
    assert ana.sees("Your money is on Bia.")
    while env.table.status == "playing":
        env.play_turn()
    await ana.until("Place 1")
    assert ana.sees("Saw it coming: Ana") == (env.table.result.places[1] == 1)


async def test_with_only_bots_left_a_player_can_skip_to_the_end(env):
    ana = await fodinha(env, 4, lambda p: not p["lives"][0] and all(p["lives"][1:]))
    for name in ORDINARY_NAMES[:3]:
        env.send(name, "leave")
    await ana.wait(2)
    await ana.tap("Skip to the end", then=2)
    assert ana.sees("Place 4: Ana, out in round")
