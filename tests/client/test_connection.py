"""On a bad network the page always shows its status, and loses nothing."""

import re
from itertools import pairwise

import pytest

from boteco.core.errors import Failed, Unavailable
from boteco_client.state.retry import GIVE_UP_SECONDS
from tests.support.players import plain_fodinha_move

BID = re.compile(r"Bid 0.*")


def play_for(env, uid):
    hand = env.store.load(f"tables/{env.code}/hands/{uid}").data
    env.send(uid, "move", move=plain_fodinha_move(env.table, hand))


async def on_turn(env, phase="bid", seat=0, **fields):
    ana = await env.host_table("Bia", seats=2, **fields)
    while (env.table.public["phase"], env.table.public["turn"]) != (phase, [seat]):
        play_for(env, env.table.seats[env.table.public["turn"][0]].uid)
    await ana.wait(5)
    return ana


async def test_a_stalled_move_says_sending_and_is_resent_ever_less_often(env):
    ana = await on_turn(env)
    ana.network.stall()
    await ana.tap(BID, then=2)
    assert ana.sees("Sending...")
    await ana.wait(20)
    gaps = [later - sooner for sooner, later in pairwise(ana.network.times_of("move"))]
    assert gaps[0] < 5 and gaps[0] < gaps[1] and gaps[0] < gaps[2]
    assert len({command["id"] for _, command in ana.network.sent if command["op"] == "move"}) == 1
    ana.network.restore()
    await ana.wait(9)
    assert env.table.public["bids"][0] == 0 and not ana.sees("Sending...")


async def test_a_move_outlasts_going_home(env):
    ana = await on_turn(env)
    ana.network.cut()
    await ana.tap(BID)
    await ana.tap("Home", then=30)
    assert ana.sees("Offline")
    ana.network.restore()
    await ana.wait(3)
    assert env.table.public["bids"][0] == 0 and not ana.sees("Offline")


async def test_a_move_that_is_given_up_on_says_so_on_any_screen(env):
    ana = await on_turn(env)
    ana.network.cut()
    await ana.tap(BID)
    await ana.tap("Home", then=GIVE_UP_SECONDS)
    assert ana.sees("The server never answered")


async def test_a_fault_of_the_server_is_not_offline_and_is_not_resent(env):
    ana = await on_turn(env)
    ana.network.failure = Failed("internal", "500")
    await ana.tap(BID, then=3)
    assert ana.sees("The server ran into a fault") and not ana.sees("Offline")
    assert len(ana.network.times_of("move")) == 1 and ana.buttons(BID)


async def test_a_busy_server_is_not_offline_and_does_not_end_the_table(env):
    ana = await on_turn(env)
    ana.network.failure = Unavailable("server_busy", "503")
    await ana.wait(3)
    assert ana.sees("Server busy") and ana.buttons(BID)


@pytest.mark.parametrize(
    ("route", "when_empty"),
    [
        ("/", "You have no table open."),
        ("/history", "Go and play one!"),
        ("/t/AAAAAAAAA", "No table"),
    ],
)
async def test_loading_offline_and_empty_look_different(env, route, when_empty):
    ana = await env.new_client(route="/settings")
    ana.network.stall()
    await ana.go(route)
    await ana.wait(1)
    assert ana.sees("Loading") and ana.sees("Connecting...") and not ana.sees(when_empty)
    ana.network.restore()
    ana.network.cut()
    await ana.reload()
    await ana.wait(1)
    assert ana.sees("Offline") and ana.sees("when the connection is back")
    assert not ana.sees("Loading") and not ana.sees(when_empty)
    assert route == "/" or ana.buttons("Home")
    ana.network.restore()
    await ana.wait(3)
    assert ana.sees(when_empty) and not ana.sees("Offline")


async def test_a_short_outage_is_not_shown_and_a_long_one_is_caught_up_on(env):
    ana = await on_turn(env, seat=1)
    ana.network.cut()
    await ana.wait(0.3)
    ana.network.restore()
    for _ in range(20):
        await ana.wait(0.1)
        assert not ana.sees("Offline")
    ana.network.cut()
    play_for(env, "Bia")
    await ana.wait(600)
    ana.network.restore()
    await ana.wait(1.5)
    assert ana.sees(re.compile("Bia, .*bid 0")) and not ana.sees("Offline")


@pytest.mark.parametrize("sheet", ["chat", "people", "rules"])
async def test_behind_a_sheet_the_players_turn_sounds_and_shows_its_clock(env, sheet):
    ana = await on_turn(env, seat=1, turn_seconds=45)
    await ana.go(f"/t/{env.code}/{sheet}")
    ana.sounds.clear()
    while env.table.public["turn"] != [0]:
        play_for(env, "Bia")
    await ana.wait(5)
    assert ana.sounds.count("turn") == 1 and ana.sees(re.compile(r"4[01] seconds left"))
    await ana.tap("Your turn")
    assert ana.route == f"/t/{env.code}"


async def test_drawing_changes_nothing(env):
    ana = await on_turn(env)
    before = dict(ana.storage), len(ana.network.sent), len(ana.sounds), ana.words
    for size in ((740, 360), (375, 553)):
        await ana.resize(size)
    assert (ana.storage, len(ana.network.sent), len(ana.sounds), ana.words) == before


async def test_a_dropped_socket_keeps_the_sheet_and_goes_on_listening(env):
    ana = await on_turn(env)
    await ana.tap("Chat")
    await ana.tap("All messages")
    await ana.type("Message", "Half a th")
    await ana.drop_socket(2)
    env.send("Bia", "chat", text="Still there?")
    await ana.wait()
    assert ana.sees("Bia: Still there?") and ana.field("Message").value == "Half a th"


async def test_a_message_stays_in_its_field_until_it_has_arrived_and_messages_keep_order(env):
    ana = await on_turn(env)
    await ana.tap("Chat")
    await ana.tap("All messages")
    await ana.type("Message", "Boa noite")
    await ana.reload()
    ana.network.cut()
    await ana.tap("Send")
    await ana.tap("Send", then=10)
    assert ana.field("Message").value == "Boa noite"
    await ana.tap("Cheers")
    ana.network.restore()
    await ana.tap("Chat")
    await ana.tap("All messages", then=3)
    assert [each.text for each in env.table.chat] == ["Boa noite", "🍺"]
    assert ana.field("Message").value == ""
