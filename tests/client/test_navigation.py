"""Back, links, and what each screen says about the player's situation."""

import json
import re
import time
from datetime import datetime, timedelta

import pytest

from boteco_client.locales import Translator
from tests.support.scenes import Scenes

ONLY_FOR_THREE = {"cards": [{"type": "action", "content": "{j1}, {j2} and {j3} drink {b2-2}"}]}


@pytest.mark.parametrize("sheet", ["Chat", "Players", "Rules"])
async def test_back_closes_a_sheet_and_a_reload_keeps_it(env, sheet):
    ana = await env.host_table()
    await ana.tap(sheet)
    await ana.reload()
    assert ana.buttons("Close")
    await ana.back()
    assert ana.sees("Table code") and not ana.buttons("Close")


async def test_back_closes_the_form_which_keeps_what_was_chosen(env):
    ana = await env.new_client()
    await ana.tap("Fodinha: With friends")
    await ana.type("Table name (optional)", "Thursday")
    await ana.tap("Every rule")
    await ana.tap("Lives: fewer")
    await ana.tap("45 s")
    await ana.back()
    await ana.reload()
    await ana.tap("Fodinha: With friends")
    await ana.tap("Open the table")
    env.code = ana.route.rpartition("/")[2]
    assert (env.table.title, env.table.options["lives"]) == ("Thursday", 4)
    assert env.table.turn_seconds == 45


async def test_an_apps_back_key_goes_up_one_level(env):
    ana = await env.host_table()
    await ana.tap("Chat")
    for expected in (f"/t/{env.code}", "/"):
        await ana._dispatch(ana.page.views[0], "confirm_pop")
        await ana.wait()
        assert ana.route == expected


@pytest.mark.parametrize("tail", ["", "?fbclid=IwAR.x-1", ".", ").", "/", "%20", "#_=_"])
async def test_a_link_works_with_whatever_a_chat_app_appends(env, tail):
    env.open("Caio", title="Thursday")
    bia = await env.new_client("Bia", f"/t/{env.code}{tail}")
    assert bia.sees("Thursday · Fodinha") and bia.sees("At the table: Caio")
    duda = await env.new_client("Duda")
    await duda.type("Table code", f"Come! https://boteco.test/t/{env.code}{tail} see you")
    await duda.tap("Join")
    await bia.tap("Take a seat")
    assert [seat.name for seat in env.table.seats] == ["Caio", "Duda", "Bia"]


async def test_mistakes_on_the_home_screen_are_explained(env):
    ana, bia = await env.host_table(), await env.new_client(name=None)
    await bia.tap("Fodinha: With friends")
    assert bia.sees("Type your name first.")
    await bia.type("Your name", "B" * 500)
    await bia.tap("Fodinha: Against bots")
    assert bia.sees("That name is too long")
    await bia.type("Your name", "Bia")
    await bia.type("Table code", "AAA AAA AAA")
    await bia.tap("Join")
    assert bia.sees("No table has that code.")
    await bia.type("Table code", " ".join(env.code.lower()))
    await bia.tap("Join")
    assert ana.sees("Bia, not ready")


async def test_a_link_to_no_table_invites_nobody(env):
    ana = await env.new_client(route="/t/AAAAAAAAA")
    assert ana.sees("No table has that code.") and not ana.buttons("Take a seat")


async def test_someone_removed_is_told_and_someone_who_leaves_is_not(env):
    env.open("Caio")
    bia = await env.new_client("Bia", f"/t/{env.code}")
    await bia.tap("Take a seat")
    env.send("Caio", "remove", name="Bia")
    await bia.until("You were removed from this table")
    await bia.tap("Take a seat")
    await bia.tap("Players")
    await bia.tap("Leave the table")
    assert bia.route == "/" and not bia.sees("removed")


async def test_a_table_that_was_left_is_marked_and_opening_it_does_not_rejoin(env):
    ana = await env.host_table("Bia", seats=2)
    for name in ("Players", "Leave the table", "Leave the table"):
        await ana.tap(name)
    await ana.tap(re.compile("Fodinha You left · Ana, Bia"), then=5)
    assert env.table.seats[0].away and ana.sees(re.compile("Ana, .*away"))
    await ana.tap("I'm back")
    assert not env.table.seats[0].away


async def test_a_watcher_is_marked_and_may_sit_down(env):
    env.open("Caio")
    ana = await env.new_client(route=f"/t/{env.code}")
    await ana.tap("Just watch")
    await ana.tap("Home")
    await ana.tap(re.compile("Fodinha You are watching · Caio"))
    assert len(env.table.seats) == 1
    await ana.tap("Take a seat")
    assert len(env.table.seats) == 2


async def test_a_seat_that_a_bot_holds_for_a_friend_shows_it(env):
    ana = await env.host_table(seats=2)
    await ana.tap("Add: Steady bot", then=3)
    if ana.buttons("Deal"):
        await ana.tap("Deal")
    env.send("Eva", "spectate", name="Eva")
    await ana.tap("Players")
    await ana.tap(re.compile("Give .* seat to Eva"))
    await ana.tap("Close")
    assert ana.sees("kept for a friend")


async def test_the_host_reorders_the_seats(env):
    ana = await env.host_table("Bia", "Caio")
    await ana.tap("Move Caio up")
    await ana.tap("Move Caio up")
    assert [seat.name for seat in env.table.seats] == ["Caio", "Ana", "Bia"]


async def test_calling_off_asks_first(env):
    ana = await env.host_table("Bia", seats=2)
    for name in ("Players", "Call off the game"):
        await ana.tap(name)
    assert env.table.status == "playing"
    await ana.tap("Call off the game")
    await ana.until("Called off: it counts for nobody.")


async def test_whoever_is_out_can_skip_to_the_end(env):
    ana = await env.host_table(seats=4, options={"lives": 1})
    for _ in range(3):
        env.send(ana.uid, "add_bot", level="steady")
    while not ana.buttons("Skip to the end"):
        moves = ana.buttons(re.compile(r"Deal|Bid 1 trick")) or ana.buttons(
            re.compile(r"\w+ of \w+.*")
        )
        await ana.wait(1)
        await (ana.touch(moves[0]) if moves and moves[0]._i in ana.session.index else ana.wait())
        assert env.table.status == "playing"
    await ana.tap("Skip to the end", then=0.3)
    assert env.table.status == "finished"


async def test_history_is_in_local_dates(env, monkeypatch):
    ana = await env.host_table("Bia", seats=2)
    env.send(ana.uid, "call_off")
    dates = []
    for zone in ("WEST+12", "EAST-13"):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            await ana.go("/history")
            await ana.reload()
            dates += re.findall(r"\d+ \w{3} \d{4}, \d\d:\d\d", " ".join(ana.words))
        time.tzset()
    west, east = (datetime.strptime(f"{each} Z", "%d %b %Y, %H:%M %z") for each in dates)
    assert east - west == timedelta(hours=25)


async def test_onzes_score_sheet_stays_open_as_a_round_ends_and_says_who_went_out(env):
    ana = await env.new_client()
    await ana.go(
        Scenes(env.watched_store, ana.uid)._table("onze", 2, lambda p: p["phase"] == "play")
    )
    env.code = ana.route.rpartition("/")[2]
    await ana.tap("Scores")
    while not env.table.public["sheet"]:
        env.play_turn()
        await ana.wait(6)
    await ana.wait(60)
    public = env.table.public
    assert public["sheet"][0]["points"][public["went_out"]] == 0
    assert ana.sees(f"{env.table.seats[public['went_out']].name} went out in round 1.")
    assert ana.buttons("Close")


async def test_labels_follow_a_change_of_language(env):
    ana = await env.host_table()
    await ana.tap("Chat")
    await ana.type("Message", "Olá")
    for name in ("Close", "Rules", "Português", "Fechar", Translator("pt")("chat.title")):
        await ana.tap(name)
    assert ana.field("Mensagem").value == "Olá"


async def test_roti_offers_no_bot_settings_and_waits_for_enough_players_for_a_card(env):
    options = {"deck": ONLY_FOR_THREE, "alcohol_free": True}
    ana = await env.host_table(game="roti", options=options)
    assert not ana.sees(re.compile(r"(?i)\bbot\b|hints"))
    await ana.type("Someone with no phone", "Bia")
    await ana.tap("Add")
    await ana.tap("I'm ready")
    assert ana.sees("Waiting for one more player.") and env.table.status == "lobby"
    await ana.type("Someone with no phone", "Caio")
    await ana.tap("Add", then=2)
    for name in ("Draw", "Players", "Look back"):
        await ana.tap(name, then=2)
    assert ana.sees("drink 2 pt") and not ana.sees("🍺")


async def test_a_second_tab_does_not_undo_the_firsts_settings(env):
    first = await env.new_client(route="/settings")
    second = await env.new_client(route="/settings", storage=first.storage)
    await first.tap("Sound")
    await second.tap("Less motion")
    profile = json.loads(first.storage["boteco.profile"])
    assert (profile["sound"], profile["less_motion"], profile["name"]) == (False, True, "Ana")
    await first.focus_tab()
    assert first.buttons("Less motion")[0].value


async def test_the_name_and_seats_follow_a_device_link_into_every_tab(env):
    ana = await env.host_table()
    await ana.go("/settings")
    await ana.tap("Make a link")
    link = next(words for words in ana.words if "/device/" in words)
    laptop = await env.new_client(None, link.removeprefix("http://boteco.test"))
    other_tab = await env.new_client(None, storage=laptop.storage)
    await laptop.tap("Continue here")
    await other_tab.focus_tab()
    for tab in (laptop, other_tab):
        assert tab.field("Your name").value == "Ana" and tab.sees("In the lobby · Ana")
