"""An unanswered move is shown as waiting. It is then made once, or reported as not made."""

import asyncio
import re
from dataclasses import replace

import pytest

from boteco_client.state.outbox import RESEND_WITHIN_SECONDS
from tests.support.controls import name_of

BID, CARD = re.compile(r"Bid 0.*"), re.compile(r"\w+ of \w+(, manilha)?")
WAITING = "Your move is waiting to be sent"
MOVES = {
    "bid": ("fodinha", "bid", [BID]),
    "card": ("fodinha", "play", [CARD]),
    "claim": ("mentiroso", "play", [CARD, "Add one card"]),
    "draw": ("onze", "draw", ["Draw"]),
    "party": ("roti", "draw", ["Draw"]),
}


async def on_turn(env, game="fodinha", phase="bid", **fields):
    ana = await env.at_position(
        game, 3, lambda p: (p["turn"], p["phase"]) == ([0], phase), **fields
    )
    await ana.wait(15)
    return ana, env.table.step


def move_ids(client):
    return {command["id"] for _, command in client.network.sent if command["op"] == "move"}


def intercept_commands(client, send):
    """Passes each command through `send(deliver)`, and leaves listeners working."""
    make = client.config.backend

    def backend():
        made = make()
        deliver = made.send
        made.send = lambda command: send(lambda: deliver(command))
        return made

    client.config = replace(client.config, backend=backend)


@pytest.mark.parametrize("kind", MOVES)
async def test_a_move_made_offline_outlasts_a_reload(env, kind):
    game, phase, taps = MOVES[kind]
    ana, step = await on_turn(env, game, phase)
    ana.network.cut()
    for name in taps:
        await ana.tap(name)
    await ana.wait(2)
    assert ana.sees(WAITING)
    await ana.reload()
    await ana.wait(2)
    assert ana.sees(WAITING) and env.table.step == step
    ana.network.restore()
    await ana.wait(5)
    assert env.table.step == step + 1 and len(move_ids(ana)) == 1 and not ana.sees(WAITING)
    sent = len(ana.network.times_of("move"))
    await ana.reload()
    assert len(ana.network.times_of("move")) == sent


async def test_a_move_is_sent_from_whatever_page_opens_next(env):
    ana, step = await on_turn(env)
    ana.network.cut()
    await ana.tap(BID)
    await ana.close()
    ana.network.restore()
    await ana.open("/settings")
    assert env.table.step == step + 1


@pytest.mark.parametrize("way", ["reload", "home"])
async def test_a_waiting_bid_is_shown_in_place_of_the_pad_on_coming_back(env, way):
    ana, step = await on_turn(env)
    is_through = asyncio.Event()

    async def slowly(deliver):
        await is_through.wait()
        return await deliver()

    intercept_commands(ana, slowly)
    await ana.reload()
    await ana.tap(BID)
    if way == "home":
        await ana.tap("Home")
    await (ana.reload() if way == "reload" else ana.go(f"/t/{env.code}"))
    await ana.wait(2)
    assert ana.sees("You bid 0 tricks.") and ana.sees(WAITING) and not ana.buttons(BID)
    is_through.set()
    await ana.wait(2)
    assert env.table.step == step + 1 and not ana.sees("Your bid") and len(move_ids(ana)) == 1


async def test_a_move_whose_answer_was_lost_is_neither_repeated_nor_reported_lost(env):
    ana, step = await on_turn(env, "roti", "draw")
    config = ana.config

    async def unanswered(deliver):
        await deliver()
        await asyncio.Future()

    intercept_commands(ana, unanswered)
    await ana.reload()
    await ana.tap("Draw")
    ana.config, tries = config, len(ana.network.times_of("move"))
    await ana.reload()
    assert len(ana.network.times_of("move")) == tries + 1 and env.table.step == step + 1
    assert not ana.sees("not made")


async def test_a_move_that_the_game_has_passed_is_reported_as_not_made(env):
    ana, step = await on_turn(env)
    ana.network.cut()
    await ana.tap(BID)
    await ana.close()
    env.send(ana.uid, "move", move={"type": "bid", "tricks": 1})
    ana.network.restore()
    await ana.reload()
    assert ana.sees("Your last move was not made") and env.table.step == step + 1


async def test_an_old_move_is_not_sent_and_says_so_once(env):
    ana, step = await on_turn(env)
    ana.network.cut()
    await ana.tap(BID)
    await ana.close()
    await asyncio.sleep(RESEND_WITHIN_SECONDS + 1)
    ana.network.restore()
    await ana.reload()
    assert ana.sees("was not sent again") and ana.buttons(BID) and env.table.step == step
    await ana.reload()
    assert not ana.sees("was not sent again")


@pytest.mark.parametrize("is_reloaded", [True, False])
async def test_a_move_is_never_sent_as_another_user(env, is_reloaded):
    ana, _ = await on_turn(env)
    bia, device = await env.new_client("Bia"), ana.app.ctx.device
    ana.network.cut()
    await ana.tap(BID)
    await device.storage.set("boteco.embedded", bia.storage["boteco.embedded"])
    await (ana.reload() if is_reloaded else ana.focus_tab())
    await ana.wait(3)
    ana.network.restore()
    tries = len(ana.network.times_of("move"))
    await ana.until("was not sent again")
    assert ana.uid == bia.uid and len(ana.network.times_of("move")) == tries


async def discard_held_for_claims(env):
    ana, _ = await on_turn(env, "onze", "draw", options={"claim_seconds": 10})
    await ana.tap("Draw", then=1.2)
    card = name_of(ana.buttons(CARD)[0])
    for name in (card, "Discard"):
        await ana.tap(name, then=0.5)
    assert ana.buttons("Keep this card")
    return ana, card


async def test_a_discard_that_waits_for_claims_outlasts_a_reload(env):
    ana, card = await discard_held_for_claims(env)
    await ana.reload()
    assert ana.buttons("Keep this card")
    await ana.wait(10)
    assert ana.app.ctx.t.card(env.table.public["discard"]) == card
    assert env.table.public["turn"] == [1]


@pytest.mark.parametrize("other_route", ["table", "home"])
async def test_a_discard_that_is_taken_back_is_sent_by_no_other_tab(env, other_route):
    ana, _ = await discard_held_for_claims(env)
    await env.new_client(route=ana.route if other_route == "table" else "/", storage=ana.storage)
    await ana.tap("Keep this card", then=15)
    assert (env.table.public["turn"], env.table.public["phase"]) == ([0], "play")
