"""A shared screen that nobody touches."""

import re

from boteco.core.codes import format_code
from boteco_client.state.retry import with_id
from tests.support.shared_screen import (
    CARD,
    OVER,
    TV,
    draws,
    finish,
    new_tv,
    start,
)


async def test_a_screen_follows_a_lobby_a_game_and_its_rematch(env):
    env.open("Ana", options={"lives": 1})
    first, tv = env.code, await new_tv(env)
    assert tv.sees(format_code(first)) and tv.sees("QR code") and tv.sees("Ana, not ready")
    assert tv.page_events["wake_lock"] == {"held": "yes"}
    env.send("Bia", "join", name="Bia")
    env.send("Bia", "ready")
    await tv.until("Bia, ready")
    env.send("Ana", "ready")
    await tv.until("1 life")
    env.send("Bia", "chat", text="👏")
    await tv.until("Bia: 👏")
    env.send("Bia", "pause")
    await tv.until("Bia paused")
    env.send("Bia", "unpause")
    await finish(env, tv)
    env.code = env.send("Bia", "rematch")["table"]
    await tv.wait(5)
    assert tv.sees(OVER)
    await tv.until(format_code(env.code))
    assert tv.sees("Tonight's score") and not env.table.screens[tv.uid].arriving
    await tv.reload()
    await tv.until(format_code(env.code))
    assert tv.route == f"/tv/{first}"


async def test_a_screen_in_a_players_own_browser_never_hears_or_draws_their_hand(env):
    def when(public):
        return public["phase"] == "bid"

    ana = await env.at_position("fodinha", 3, when, options={"blind_one": True})
    others = [each for each in ana.words if CARD.search(each) and "vira" not in each.lower()]
    tv = await new_tv(env, storage=dict(ana.storage))
    assert tv.uid == ana.uid and draws(tv, "cloth") and [it for it in others if " holds " in it]
    assert not [each for each in tv.words if each in others]
    assert tv.app._screen._presenter.session.feed.playback.private is None
    env.send(ana.uid, "detach_screen", screen=ana.uid)
    await tv.until("The host has detached this screen.")


async def test_the_host_detaches_a_screen_and_phones_fall_back_until_it_is_attached_again(env):
    ana = await env.host_table("Bia", seats=2)
    tv = await new_tv(env)
    assert ana.sees("Tap the TV above")
    await ana.tap("Only my hand")
    await ana.reload()
    assert not draws(ana, "cloth")
    for name in ("Players", "Detach the screen", "Detach the screen", "Close"):
        await ana.tap(name)
    assert draws(ana, "cloth") and not ana.buttons("Only my hand")
    await tv.wait(120)
    await tv.reload()
    await tv.until("The host has detached this screen.")
    assert not env.table.screens
    await tv.tap("Attach it again", then=3)
    assert draws(tv, "cloth") and not draws(ana, "cloth")
    await tv.tap("Stop showing this")
    assert tv.route == "/tv" and draws(ana, "cloth")


async def test_a_screen_recovers_from_a_long_cut_and_from_a_dropped_socket(env):
    start(env)
    tv = await new_tv(env)
    tv.network.cut()
    while env.table.status == "playing":
        env.play_turn()
    env.code = env.send("Bia", "rematch")["table"]
    await tv.wait(20)
    assert tv.sees("Offline")
    tv.network.restore()
    await tv.until(OVER)
    tv.network.cut()
    await tv.wait(140)
    tv.network.restore()
    await tv.until(format_code(env.code))
    await tv.drop_socket(5)
    env.send("Bia", "ready")
    await tv.until("Bia, ready")


def new_club(env):
    def send(uid, op, **fields):
        return env.service.handle(uid, with_id({"op": op, "name": uid} | fields))

    link = send("Ana", "create_club", title="Thursday")["club"]
    for uid in ("Bia", "Caio"):
        send(uid, "join_club", club=link)
    return link


async def test_a_clubs_screen_follows_the_evening_with_nobody_touching_it(env):
    link = new_club(env)
    tv = await new_tv(env, link)
    assert tv.sees("Thursday") and tv.sees(format_code(link))
    start(env, club=link)
    first = env.code
    await tv.until("1 life", seconds=8)
    env.open("Caio", club=link)  # A second table does not take the screen from a game.
    second, env.code = env.code, first
    await tv.wait(40)
    assert tv.sees("1 life")
    await finish(env, tv)
    await tv.until(format_code(second), seconds=15)
    env.code = second
    env.send("Bia", "join", name="Bia")
    env.send("Caio", "set_options", options={"lives": 1})
    for uid in ("Bia", "Caio"):
        env.send(uid, "ready")
    await finish(env, tv)
    await tv.until(format_code(link))
    assert all(tv.sees(re.compile(rf"Place \d: {name}")) for name in ("Ana", "Bia", "Caio"))
    assert tv.uid not in env.store.load(f"clubs/{link}").data["members"]


async def test_a_clubs_screen_finds_its_game_again_after_a_reload_and_after_a_long_pause(env):
    link = new_club(env)
    start(env, club=link)
    first, tv = env.code, await new_tv(env, link)
    env.open("Caio", club=link)
    second, env.code = env.code, first
    await tv.reload()
    await tv.until("1 life", seconds=5)
    env.send("Bia", "pause")
    await tv.until(format_code(second), seconds=700)
    assert not env.table.screens
    env.send("Bia", "unpause")
    await tv.until("1 life", seconds=35)
    await finish(env, tv)
    await tv.until(format_code(second), seconds=15)
    env.code = env.send("Bia", "rematch")["table"]
    assert not env.table.screens


async def test_a_clubs_screen_stays_on_a_partys_last_card_and_with_it_when_it_plays_on(env):
    link = new_club(env)
    env.open("Ana", "roti", club=link, options={"length": 4})
    env.send("Bia", "join", name="Bia")
    for uid in ("Ana", "Bia"):
        env.send(uid, "ready")
    tv = await new_tv(env, link)
    while env.table.status == "playing":
        env.send("Ana", "move", move={"type": "draw"})
    await tv.wait(60)
    assert draws(tv, "card")
    env.send("Ana", "move", move={"type": "draw"})
    await tv.reload()
    await tv.wait(3)
    assert draws(tv, "card")


async def test_a_clubs_screen_that_is_detached_shows_the_club_and_stays_off_at_the_rematch(env):
    link = new_club(env)
    start(env, club=link)
    tv = await new_tv(env, link)
    await tv.until("1 life")
    env.send("Ana", "detach_screen", screen=tv.uid)
    await tv.until("The host has detached this screen.")
    while env.table.status == "playing":
        env.play_turn()
    env.code = env.send("Ana", "rematch")["table"]
    await tv.wait(20)
    assert tv.sees(format_code(link)) and not env.table.screens
    await tv.tap("Attach it again")
    await tv.until(format_code(env.code))


async def test_an_idle_screen_asks_seldom_writes_nothing_and_looks_for_a_release(env, monkeypatch):
    monkeypatch.setattr("boteco_client.state.tv.club_watch._EVENING_IS_ON_SECONDS", 10)
    tv = await new_tv(env, new_club(env))
    await tv.wait(20)
    tv.network.sent.clear()
    await tv.wait(600)
    assert [command["op"] for _, command in tv.network.sent] in (
        ["watch_club"] * n for n in (19, 20)
    )
    assert "check_release" in tv.page_events


async def test_a_screen_looks_for_no_release_during_a_game(env):
    start(env)
    tv = await new_tv(env)
    await tv.wait(400)
    assert "check_release" not in tv.page_events
    await finish(env, tv)
    await tv.wait(125)
    assert "check_release" in tv.page_events


async def test_a_code_is_typed_with_a_remote_or_a_keyboard_and_a_wrong_one_is_kept(env):
    env.open("Ana")
    tv = await env.new_client(None, "/tv", size=TV)
    await tv.press_key("Arrow Right", "Arrow Down", "Enter", "O")
    assert tv.sees("Code C") and tv.sees("No code has “O”")
    await tv.tap("Show it")
    assert tv.sees("A table's code has 9 characters")
    await tv.press_key("Backspace", *env.code[:-1], "3" if env.code[-1] != "3" else "4", "Enter")
    assert tv.sees("No table has that code") and tv.route == "/tv"
    await tv.press_key("Backspace", env.code[-1], "Enter")
    await tv.until("Ana, not ready")
    await tv.go("/tv/nonsense")
    assert tv.sees("No table has that code") and tv.buttons("Type another code")


async def test_it_is_found_from_home_a_lobby_and_a_club(env):
    ana = await env.host_table()
    await ana.tap("Show on a TV")
    assert ana.sees("http://boteco.test/tv") and ana.sees(format_code(env.code))
    link = env.service.handle(ana.uid, with_id({"op": "create_club", "name": "Ana", "title": "T"}))[
        "club"
    ]
    await ana.go(f"/c/{link}")
    await ana.tap("Show on a TV")
    await ana.tap("Use this device as the screen")
    assert ana.route == f"/tv/{link}"
    await ana.go("/")
    await ana.tap("Show on a TV")
    assert ana.route == "/tv"
