"""Latecomers, and a last round."""

import re

import pytest

from tests.support.club_scenario import finish


async def game_under_way(env, game="fodinha", others=("Bia", "Caio")):
    ana = await env.host_table(*others, game=game)
    if env.table.fixed_seats:
        env.send(ana.uid, "start")
    for uid in env.table.members:
        env.send(uid, "ready")
    if game != "roti":
        env.play_turn()
    await ana.wait(3)
    return ana


def finish_round(env):
    while env.table.public["phase"] not in ("deal", "over"):
        if env.table.window:
            for seat in env.table.window.waiting:
                env.send(env.table.seats[seat].uid, "wave")
        env.play_turn()


async def test_a_last_round_is_declined_and_then_agreed_and_the_result_says_so(env):
    ana = await game_under_way(env)
    env.send("Bia", "last_round")
    await ana.until("Last round?\nBia asks. Waiting for: Ana, Caio")
    await ana.tap("No, keep playing")
    assert ana.sees("No last round: the game goes on.") and not env.table.last_round_votes
    await ana.tap("Players")
    await ana.tap("Ask for a last round")
    assert ana.sees("Ana asks. Waiting for: Bia, Caio") and not ana.buttons("Agree")
    env.send("Bia", "last_round", agree=False)
    for other in ("Bia", "Caio"):
        env.send(other, "last_round")
    await ana.wait()
    await ana.tap("Agree")
    assert "Last round" in ana.words
    finish(env)
    await ana.until("Ended early, by agreement.")
    await ana.tap("Share")
    assert "Ended early, by agreement." in str(ana.page_events)


@pytest.mark.parametrize(
    ("game", "others", "offers"),
    [
        ("fodinha", 2, ["Ask to be dealt in", "Play the next game", "Just watch"]),
        ("mentiroso", 2, ["Play the next game", "Just watch"]),
        ("fodinha", 7, ["Just watch"]),
        ("roti", 2, ["Take a seat", "Just watch"]),
    ],
)
async def test_a_link_in_mid_game_offers_only_what_is_possible(env, game, others, offers):
    await game_under_way(env, game, "BCDEFGH"[:others])
    duda = await env.new_client("Duda", f"/t/{env.code}")
    every = ("Take a seat", "Ask to be dealt in", "Play the next game", "Just watch")
    assert [each for each in every if duda.buttons(each)] == offers


async def test_an_invitation_that_the_start_overtook_is_brought_up_to_date(env):
    await env.host_table(seats=2)
    duda = await env.new_client("Duda", f"/t/{env.code}")
    env.send("Bia", "join", name="Bia")
    await duda.tap("Take a seat")
    assert duda.buttons("Ask to be dealt in") and not duda.buttons("Take a seat")


async def test_a_spectator_changes_their_mind_and_the_host_may_put_them_off(env):
    ana = await game_under_way(env)
    duda = await env.new_client("Duda", f"/t/{env.code}")
    await duda.tap("Play the next game")
    assert duda.sees("You play the next game.") and ana.sees("Duda is here for the next game.")
    await duda.tap("Change")
    await duda.tap("Ask to be dealt in")
    assert duda.sees("Waiting for the host to deal you in.")
    await ana.tap("Not now")
    assert not ana.buttons("Deal in")
    await ana.tap("Players")
    await ana.tap("Deal in: Duda")
    assert duda.sees("You are in from the next deal.")


async def test_someone_who_watches_a_party_can_still_sit_down(env):
    await game_under_way(env, "roti")
    duda = await env.new_client("Duda", f"/t/{env.code}")
    await duda.tap("Just watch")
    await duda.tap("Take a seat")
    assert env.table.seat_of(duda.uid) == 3


@pytest.mark.parametrize(
    ("game", "on_the_sheet"),
    [("fodinha", r"Duda came in at round 2, with \d lives"), ("onze", r"^Duda, \+\d+, \d+, \d+$")],
)
async def test_a_latecomer_is_dealt_in_and_every_screen_copes(env, game, on_the_sheet):
    ana = await game_under_way(env, game)
    duda = await env.new_client("Duda", f"/t/{env.code}")
    await duda.tap("Ask to be dealt in")
    assert ana.sees("Duda is here")
    await ana.tap("Deal in")
    seat = re.compile(r"^Duda, ")
    while len(env.table.seats) == 3:  # The pages keep up, until the move that ends the round.
        await ana.wait(4 if game == "fodinha" else 1.5)
        for waiting in env.table.window.waiting if env.table.window else ():
            env.send(env.table.seats[waiting].uid, "wave")
        env.play_turn()
    await ana.wait(0.2)
    assert not ana.sees(seat) and not duda.sees(seat)  # Earlier events are still being shown.
    await duda.until(seat)
    env.play_turn()
    await duda.until(re.compile(r"^(\w+ of \w+|joker)"))
    for uid in env.table.members:
        env.send(uid, "last_round")
    finish_round(env)
    assert duda.uid in {each.uid for each in env.table.participants}
    for client in (ana, duda):
        await client.until("Ended early")
        await client.tap("Scores")
        assert client.sees(re.compile(on_the_sheet))
        await client.tap("Close")
        await client.tap("Replay")
        assert not client.sees(seat)
        await client.tap("A round on")
        assert client.sees(seat) and client.sees("Duda: ")
        await client.wait(5)
        assert not client.sees("The coach is going over")
