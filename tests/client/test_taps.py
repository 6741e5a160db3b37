"""A tap does only what the player meant, and says why if it cannot."""

import re

import pytest

from tests.support.controls import name_of

A_DOUBLE_TAP = 0.2
CARD = re.compile(r"\w+ of \w+(, manilha)?|joker")


def names(env):
    return [seat.name for seat in env.table.seats]


async def test_the_highest_bid_of_a_big_hand_can_be_made(env):
    ana = await env.at_position(
        "fodinha",
        3,
        lambda p: (p["turn"], p["hand_size"], p["phase"]) == ([0], 13, "bid"),
        options={"lives": 10},
    )
    await ana.tap("Bid 13 tricks")
    assert env.table.public["bids"][0] == 13


@pytest.mark.parametrize("gap", [0.02, A_DOUBLE_TAP, 0.4])
async def test_a_double_tap_on_remove_removes_one(env, gap):
    ana = await env.host_table()
    for _ in range(3):
        await ana.tap("Add: Steady bot")
    _, first, *rest = names(env)
    [under_the_finger] = ana.buttons(f"Remove {first}")
    await ana.touch(under_the_finger, then=gap)
    await ana.touch(ana.session.index[under_the_finger._i])
    assert names(env) == ["Ana", *rest]


async def test_a_person_is_removed_from_their_menu_and_a_ban_asks_first(env):
    ana = await env.host_table("Bia", "Caio")
    await ana.tap("Options for Bia", then=A_DOUBLE_TAP)
    await ana.tap("Remove (they can come back)")  # It has only just appeared.
    for name in ("Ban for good", "Cancel"):
        await ana.tap(name)
    assert names(env) == ["Ana", "Bia", "Caio"]
    for name in ("Options for Bia", "Ban for good", "Ban Bia"):
        await ana.tap(name)
    assert names(env) == ["Ana", "Caio"] and ana.sees("Bia has been banned")
    for name in ("Options for Caio", "Remove (they can come back)"):
        await ana.tap(name)
    env.send("Caio", "join", name="Caio again")
    assert names(env) == ["Ana", "Caio again"]


async def test_a_control_that_a_newcomer_pushed_down_does_not_fire(env):
    ana = await env.host_table()
    await ana.tap("Every rule")
    env.send("Bia", "join", name="Bia")
    await ana.wait(A_DOUBLE_TAP)
    await ana.tap("Lives: fewer")
    assert env.table.options["lives"] == 5
    await ana.tap("Lives: fewer", then=A_DOUBLE_TAP)
    await ana.tap("Lives: fewer")  # It stays where it is, so it may be tapped quickly.
    assert env.table.options["lives"] == 3


async def test_a_double_tap_opens_one_table_and_readies_once(env):
    ana = await env.new_client()
    await ana.tap("Fodinha: Against bots", then=0.1)
    await ana.tap("Fodinha: Against bots")
    assert len(env.store.latest("tables", 9, ana.uid)) == 1
    await env.host_table(client=ana)
    await ana.tap("I'm ready", then=A_DOUBLE_TAP)
    await ana.tap("Wait, I'm not ready")
    assert env.table.seats[0].ready


async def test_a_double_tap_draws_one_party_card(env):
    ana = await env.at_position("roti", 3, lambda p: p["turn"] == [0], options={"deck": "comptoir"})
    before = env.table.public["drawn"]
    await ana.tap("Draw", then=A_DOUBLE_TAP)
    await ana.tap("Draw")
    assert env.table.public["drawn"] == before + 1
    await ana.tap("Draw")
    assert env.table.public["drawn"] == before + 2


async def test_a_late_tap_on_let_it_go_does_not_draw(env):
    ana = await env.at_position("onze", 2, lambda p: (p["turn"], p["phase"]) == ([1], "draw"))
    other = env.table.seats[1].uid
    env.send(other, "move", move={"type": "draw", "source": "stock"})
    await ana.until("Let it go")
    await ana.wait(10)
    held = env.store.load(f"tables/{env.code}/hands/{other}").data["cards"]
    env.send(other, "move", move={"type": "discard", "card": held[0]})
    while not ana.buttons("Take the discard"):
        await ana.wait(0.02)
    await ana.tap("Take the discard")
    assert env.table.public["phase"] == "draw"
    await ana.tap("Take the discard")
    assert env.table.public["phase"] == "play"


async def test_a_discard_that_waits_for_claims_can_be_changed_and_outlasts_going_home(env):
    ana = await env.at_position(
        "onze",
        2,
        lambda p: (p["turn"], p["phase"]) == ([0], "draw"),
        options={"claim_seconds": 10},
    )
    await ana.tap("Draw", then=1.2)
    first, second, third = (name_of(each) for each in ana.buttons(CARD)[:6:2])
    for name in (first, "Discard", "Keep this card", first, second, "Discard", third, "Discard"):
        await ana.tap(name, then=0.5)
    assert env.table.public["phase"] == "play" and ana.sees("Your discard goes when claims close")
    await ana.tap("Home", then=10)
    assert ana.app.ctx.t.card(env.table.public["discard"]) == third


async def test_a_barred_bid_and_an_early_card_say_why(env):
    def dealer_is_barred(p):
        is_mine = (p["turn"], p["dealer"], p["phase"]) == ([0], 0, "bid")
        return is_mine and sum(filter(None, p["bids"])) <= p["hand_size"]

    ana = await env.at_position("fodinha", 3, dealer_is_barred, options={"dealer_must_miss": True})
    await ana.tap(re.compile(r"Bid \d tricks?: not allowed"))
    assert ana.sees("As dealer you may not make the bids add up.")
    await ana.tap(CARD)
    assert ana.sees("Everyone bids before a card is played.")
    assert not ana.network.times_of("move")


async def test_a_card_out_of_turn_says_so(env):
    ana = await env.at_position(
        "fodinha", 3, lambda p: p["phase"] == "play" and p["turn"] == [1] and not p["trick"]
    )
    await ana.drag(CARD)
    assert ana.sees("It is not your turn.")


async def test_an_extension_that_does_not_fit_says_why(env):
    melds = [{"seat": n, "kind": "run", "cards": ["4c", "5c", "6c", "7c"]} for n in (0, 1)]
    ana = await env.at_position(
        "onze",
        2,
        lambda p: (p["turn"], p["phase"], p["hand_sizes"][0]) == ([0], "play", 12),
        melds=melds,
        hand=["8d"] * 2 + [rank + "h" for rank in "23456789JQ"],
    )
    await ana.tap("8 of diamonds")
    await ana.tap(re.compile(r"4 of clubs, .* \(Marie.*"))
    assert ana.sees("A run is all of one suit.")
