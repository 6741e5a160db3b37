"""Pausing a table, taking a break, and leaving."""

import re

CARD = re.compile(r"\w+ of \w+(, manilha)?|joker")


async def two_at_a_table(env, game="fodinha", **fields):
    bia = await env.new_client("Bia")
    ana = await env.host_table(seats=2, game=game, **fields)
    env.send(bia.uid, "join", name="Bia")
    await bia.go(f"/t/{env.code}")
    await bia.wait(3)
    return ana, bia


async def test_everyone_sees_who_paused_and_anyone_resumes_after_five_minutes(env):
    ana, bia = await two_at_a_table(env)
    await ana.tap("Pause the game")
    await bia.wait(61)
    assert bia.sees("Ana paused\nAna can resume. In 4 min") and bia.sees("Paused for 1:01")
    assert ana.buttons("Resume") and not bia.buttons("Resume")
    assert not ana.buttons("Deal") and not bia.buttons("Deal")
    await bia.wait(240)
    assert bia.sees("Any player can resume.")
    await bia.tap("Resume")
    assert env.table.paused is None and (ana.buttons("Deal") or bia.buttons("Deal"))


async def test_a_table_that_everyone_has_stopped_playing_at_says_why_it_paused(env):
    ana, bia = await two_at_a_table(env, turn_seconds=20)
    await ana.until("Paused by itself\nNobody played in time.", seconds=200)
    version = env.table.version
    await ana.wait(600)
    assert env.table.version == version
    await bia.tap("Resume")
    assert env.table.paused is None


async def test_a_move_that_loses_the_race_with_a_pause_is_explained(env):
    ana = await env.at_position("fodinha", 2, lambda p: p["turn"] == [0] and p["phase"] == "bid")
    env.send(env.table.seats[1].uid, "pause", id="first")
    await ana.tap(re.compile("Bid 0.*"))  # The page has not yet heard of the pause.
    assert ana.sees("The game was paused just before your move.")
    assert env.table.public["bids"][0] is None
    await ana.tap("Resume")
    await ana.tap(re.compile("Bid 0.*"))
    assert env.table.public["bids"][0] == 0


async def test_an_automatic_move_waits_for_the_end_of_a_pause(env):
    def only_card(p):
        return p["turn"] == [0] and p["phase"] == "play" and p["hand_size"] == 1 and not p["trick"]

    def pause(fixture):
        fixture.send(fixture.table["seats"][1]["uid"], "pause", id="pause")

    ana = await env.at_position("fodinha", 2, only_card, {"plays_only_card": True}, then=pause)
    await ana.wait(10)
    assert not ana.sees("The game is paused.") and not ana.sees("just before your move")
    await ana.drag(CARD)
    assert ana.sees("The game is paused.") and not env.table.public["trick"]
    await ana.tap("Resume", then=3)
    assert env.table.public["trick"]


async def test_a_discard_that_waits_for_claims_is_held_through_a_pause(env):
    def to_draw(p):
        return p["turn"] == [0] and p["phase"] == "draw"

    ana = await env.at_position("onze", 3, to_draw, options={"claim_seconds": 10})
    await ana.tap("Draw")
    await ana.tap(CARD)
    await ana.tap("Discard")
    await ana.tap("Pause the game", then=60)
    assert env.table.public["turn"] == [0] and not ana.sees("just before your move")
    await ana.tap("Resume", then=12)
    assert env.table.public["turn"] == [1]


async def test_the_host_changes_the_clock_in_mid_game_and_the_others_are_told(env):
    ana, bia = await two_at_a_table(env)
    await bia.tap("Players")
    assert not bia.buttons("45 s")
    await ana.tap("Players")
    await ana.tap("45 s")
    assert env.table.turn_seconds == 45 and bia.sees("Ana changed the rules. Turn clock: 45 s")


async def test_a_break_takes_one_tap_each_way_and_shows_on_the_seat(env):
    ana, bia = await two_at_a_table(env)
    await bia.tap("Back in a minute", then=6)
    assert bia.route == f"/t/{env.code}" and bia.sees("You are on a break")
    assert ana.sees(re.compile("^Bia, .*back in a minute"))
    await bia.tap("I'm back")
    assert not env.table.seats[1].away and not ana.sees("back in a minute")


async def test_coming_back_also_ends_the_pause_that_everyones_break_began(env):
    ana, bia = await two_at_a_table(env)
    await ana.tap("Back in a minute")
    await bia.tap("Back in a minute")
    assert ana.sees("Everyone stepped away.")
    await bia.tap("I'm back")
    assert env.table.paused is None and [seat.away for seat in env.table.seats] == [True, False]


async def test_leaving_says_what_it_costs_and_offers_a_break_instead(env):
    _, bia = await two_at_a_table(env)
    await bia.tap("Players")
    for way_out in ("Take this table off my list", "Leave the table"):
        await bia.tap(way_out)
        assert bia.sees("you place below everyone who is still in")
        await bia.tap("Back in a minute" if way_out == "Leave the table" else "Cancel")
    assert env.table.seats[1].on_break and bia.route == f"/t/{env.code}"


async def test_a_game_on_the_device_pauses_and_ends_early(env):
    ana = await env.new_client(has_device_backend=True)
    await ana.tap(re.compile("Fodinha: Against.*", re.IGNORECASE), then=10)
    assert ana.route.startswith("/here/") and not ana.buttons("Back in a minute")
    await ana.tap("Pause the game")
    assert ana.sees("Ana paused")
    for name in ("Resume", "Players", "Ask for a last round", "Ask for a last round"):
        await ana.tap(name)
    await ana.until(re.compile("^(Last round|Ended early, by agreement.)$"))
