"""Games that run on the device, and invitations."""

import re

import flet as ft

from tests.support.fake_network import FakeNetwork


async def offline_client(env):
    (network := FakeNetwork()).cut()
    return await env.new_client(network=network, has_device_backend=True)


async def test_a_game_against_bots_works_offline_and_is_listed_through_a_reload(env):
    ana = await offline_client(env)
    await ana.tap("Mentiroso: Against bots", then=10)
    table = ana.route
    assert table.startswith("/here/") and not ana.sees("Offline") and not ana.network.sent
    await ana.tap("Players")
    assert ana.sees("Zeca") and not ana.buttons("Share")
    await ana.open("/")
    await ana.wait(3)
    assert ana.sees("Offline") and ana.sees("This will load when the connection is back.")
    await ana.tap(re.compile("Mentiroso .* on this device .*"))
    assert ana.route == table
    await ana.tap("Players")
    await ana.tap("Call off the game")
    await ana.tap("Call off the game")
    await ana.go("/history")
    assert ana.sees("Mentiroso · called off") and ana.sees("on this device")


async def test_home_lists_tables_from_both_the_device_and_the_server(env):
    ana = await env.new_client(has_device_backend=True)
    await ana.tap("Rôti: On this phone")
    assert ana.sees("no other phone can join it") and not ana.sees("Open to anyone")
    await ana.go("/")
    await ana.tap("Onze: With friends")
    await ana.tap("Open the table")
    assert ana.route.startswith("/t/") and len(ana.network.times_of("create")) == 1
    await ana.go("/")
    assert len(ana.buttons(re.compile(".* In the lobby .*"))) == 2


async def test_quick_play_uses_the_last_chosen_bots_and_rules(env):
    ana = await env.new_client()
    await ana.tap("Fodinha: Choose the bots and the rules")
    for choice in ("Bots: fewer", "Random bot", "Every rule", "Lives: more"):
        await ana.tap(choice)
    await ana.open("/")
    await ana.tap("Fodinha: Against bots")
    env.code = ana.route.removeprefix("/t/")
    assert [seat.bot for seat in env.table.seats] == [None, "random", "random"]
    assert env.table.options["lives"] == 6
    await ana.go("/new/fodinha")
    assert ana.sees("Five lives, and the vira")


async def test_a_seat_from_the_landing_page_is_taken_up_as_the_app_opens(env):
    bia = await env.new_client("Bia")
    ana = await env.host_table(seats=2)
    env.send(bia.uid, "join", name="Bia", arriving=True)
    await ana.wait(61)
    assert ana.sees("Bia, still loading") and ana.buttons("Go on without Bia")
    await bia.open(f"/t/{env.code}")
    assert (env.table.status, env.table.seats[1].arriving) == ("playing", False)


async def test_the_invitation_names_host_game_and_table_and_is_copied_if_it_cannot_be_shared(env):
    ana = await env.host_table(title="Friday")
    [copy] = ana.buttons("Share")
    link = f"http://boteco.test/t/{env.code}"
    assert copy.action.data == f"Ana invites you to play Fodinha at the table “Friday”: {link}"
    await ana.tap("Share")
    assert ana.sees("Copied.")
    ana.storage["boteco.abilities"] = '{"can_share": true}'
    await ana.reload()
    assert isinstance(ana.buttons("Share")[0].action, ft.ShareText)
