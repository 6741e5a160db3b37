"""On a stalled network, repeated taps have the same effect as on a good one."""

import re
from contextlib import asynccontextmanager

import pytest

from boteco.clubs.model import Club

QUICK, MINEIRA = re.compile("Quick, .*"), re.compile("Mineira, .*")
LIVES_UP, LIVES_DOWN = "Lives: more", "Lives: fewer"
READY, UNREADY = "I'm ready", "Wait, I'm not ready"


@asynccontextmanager
async def stalled(client):
    client.network.stall()
    yield
    client.network.restore()
    await client.wait(30)


async def tap_while_stalled(client, *names):
    async with stalled(client):
        await client.wait(0.1)
        for name in names:
            await client.tap(name)


def names(table):
    return [seat.name for seat in table.seats]


@pytest.mark.parametrize(
    ("taps", "read", "expected"),
    [
        ([QUICK, MINEIRA, QUICK], lambda it: it.options["scoring"], "points"),
        (["20 s", "45 s", "20 s"], lambda it: it.turn_seconds, 20),
        (["Hints"] * 2, lambda it: it.hints, False),
        (["Hints"] * 3, lambda it: it.hints, True),
        (["Dealer must miss"] * 2, lambda it: it.options["dealer_must_miss"], False),
        ([LIVES_UP, LIVES_UP], lambda it: it.options["lives"], 7),
        ([LIVES_UP, LIVES_DOWN, LIVES_UP], lambda it: it.options["lives"], 6),
        ([READY, UNREADY], lambda it: it.seats[0].ready, False),
        ([READY, UNREADY, READY], lambda it: it.seats[0].ready, True),
        (["Move Caio up"] * 2, names, ["Caio", "Ana", "Bia"]),
        (["Move Caio up", "Move Bia up", "Move Caio up"], names, ["Ana", "Caio", "Bia"]),
        (["Onze", "Mentiroso", "Onze"], lambda it: it.game, "onze"),
        (["Add: Steady bot"] * 2, lambda it: len(it.seats), 5),
    ],
)
async def test_a_lobby_ends_as_it_was_tapped(env, taps, read, expected):
    ana = await env.host_table("Bia", "Caio")
    await ana.tap("Every rule")
    await tap_while_stalled(ana, *taps)
    assert read(env.table) == expected


async def test_ready_does_not_overtake_a_change_of_rules(env):
    ana = await env.host_table("Bia")
    ana.network.stall()
    await ana.tap(QUICK)
    ana.network.restore()
    await ana.tap(READY, then=10)
    assert env.table.options["scoring"] == "points" and env.table.seats[0].ready


async def test_a_choice_that_never_arrives_is_undone_and_reported(env):
    ana = await env.host_table("Bia")
    ana.network.cut()
    await ana.tap(READY)
    assert ana.buttons(UNREADY)
    await ana.until("The server never answered", 130)
    assert ana.buttons(READY)


async def test_choices_outlast_a_reload_in_their_order(env):
    ana = await env.host_table("Bia")
    async with stalled(ana):
        for name in (MINEIRA, "Add: Steady bot", QUICK, READY):
            await ana.tap(name)
        await ana.reload()
    table = env.table
    assert table.options["scoring"] == "points" and len(table.seats) == 3 and table.seats[0].ready


async def test_a_club_rule_ends_as_it_was_tapped(env):
    ana = await env.new_client(route="/new/club")
    await ana.type("Club name", "Thursday")
    await ana.tap("Start the club")
    code = ana.route.rpartition("/")[2]
    await ana.go(f"/c/{code}/rules-fodinha")
    await ana.tap("Every rule")
    await tap_while_stalled(ana, QUICK, MINEIRA, QUICK, LIVES_UP, LIVES_UP)
    rules = Club.model_validate(env.store.load(f"clubs/{code}").data).rules["fodinha"]
    assert (rules["scoring"], rules["lives"]) == ("points", 7)


async def test_the_same_reaction_twice_is_said_twice_and_a_typed_message_once(env):
    ana = await env.host_table("Bia")
    await ana.go(f"/t/{env.code}/chat")
    await ana.type("Message", "Oi")
    await tap_while_stalled(ana, "Send", "Send", "Cheers", "Chat", "Cheers")
    assert [each.text for each in env.table.chat] == ["Oi", "🍺", "🍺"]


async def test_a_table_is_opened_once_and_joined_once(env):
    ana = await env.new_client(route="/new/fodinha")
    await tap_while_stalled(ana, "Open the table", "Open the table")
    assert len(env.store.latest("tables", 9, ana.uid)) == 1
    bia = await env.new_client("Bia", ana.route)
    await tap_while_stalled(bia, "Take a seat", "Take a seat")
    assert len({each["id"] for _, each in bia.network.sent if each["op"] == "join"}) == 1


async def test_two_tabs_do_not_undo_each_others_choices_for_a_new_table(env):
    ana = await env.new_client(route="/new/fodinha")
    other = await env.new_client(route=ana.route, storage=ana.storage)
    await other.tap(QUICK)
    await ana.tap("20 s")
    await ana.reload()
    await ana.tap("Open the table")
    env.code = ana.route.rpartition("/")[2]
    assert (env.table.options["scoring"], env.table.turn_seconds) == ("points", 20)


async def test_a_guest_is_added_once(env):
    ana = await env.host_table(game="roti")
    await ana.type("Someone with no phone", "Bia")
    await tap_while_stalled(ana, "Add", "Add")
    assert names(env.table) == ["Ana", "Bia"] and not ana.field("Someone with no phone").value
