"""Recovering a club's admin role, and which controls each member is offered."""

import json
import re

from tests.support.club_scenario import start_club


async def joins(env, scenario, name):
    client = await env.new_client(name, f"/c/{scenario.code}")
    await client.tap("Count me in")
    return client


async def test_the_admin_makes_a_key_and_uses_it_on_a_new_phone(env):
    scenario = await start_club(env, "Bia")
    await scenario.play(scenario.ana.uid, "Bia")
    for step in ("Recovery key", "Make a key"):
        await scenario.ana.tap(step)
    [key] = (each for each in scenario.ana.words if re.fullmatch(r"(\w{3} ){5}\w{3}", each))
    assert key.replace(" ", "") not in str(scenario.ana.storage)
    new = await joins(env, scenario, "Ana")
    for step in ("Club settings", "I am Ana, on a new device"):
        await new.tap(step)
    assert new.sees("Fewer than two members") and not new.buttons("Ask them to confirm")
    await new.type("Recovery key", key[:-1])
    await new.tap("Use the key")
    assert new.sees("That is not this club's recovery key.")
    await new.type("Recovery key", key.lower())
    await new.tap("Use the key")
    assert new.sees("You run this club again.") and scenario.club.admin == new.uid
    await new.go("/history")
    assert new.sees("Games: 1.")


async def test_members_confirm_a_claim_unless_the_admin_dismisses_it(env):
    scenario = await start_club(env)
    bia, caio = [await joins(env, scenario, name) for name in ("Bia", "Caio")]
    await scenario.play(scenario.ana.uid, bia.uid, caio.uid)
    new = await joins(env, scenario, "Ana")
    for is_dismissed in (True, False):
        for step in ("Club settings", "I am Ana, on a new device", "Ask them to confirm"):
            await new.tap(step)
        assert new.sees("2 more members must confirm it.") and not new.buttons("Yes, it is Ana")
        for _ in range(2):
            await bia.tap("Yes, it is Ana")
        assert new.sees("One more member must") and not bia.buttons("Yes, it is Ana")
        if is_dismissed:
            await scenario.ana.tap("That is not me")
            assert not caio.sees("claims to be")
    for _ in range(2):
        await caio.tap("Yes, it is Ana")
    assert scenario.club.admin == new.uid and not new.sees("claims to be")


async def test_a_member_who_opens_a_replaced_link_is_in_the_club(env):
    scenario = await start_club(env)
    second, _ = (scenario.send(scenario.ana.uid, "replace_link")["link"] for _ in range(2))
    await scenario.ana.open(f"/c/{second}")
    assert scenario.ana.buttons("Open a table")


async def test_a_browser_that_does_not_know_its_time_zone_starts_a_club_in_utc(env):
    storage = {"boteco.abilities": json.dumps({"time_zone": "Etc/Unknown"})}
    scenario = await start_club(env, storage=storage)
    assert scenario.club.time_zone == "UTC" and not scenario.ana.sees("time zone")


async def test_a_clubs_game_offers_the_host_and_the_admin_only_what_they_may_do(env):
    scenario = await start_club(env, "Caio")
    ana, bia = scenario.ana, await joins(env, scenario, "Bia")
    env.code = env.send(
        bia.uid, "create", game="mentiroso", name="Bia", club=scenario.code, seats=3
    )["table"]
    env.send("Caio", "join", name="Caio")
    env.send(bia.uid, "add_bot", level="steady")
    env.send(ana.uid, "spectate", name="Ana")
    for client in (ana, bia):
        await client.go(f"/t/{env.code}/people")
        assert not client.buttons(re.compile("Give .*"))
    assert not bia.buttons("Call off the game")
    for client, name, may_remove in ((ana, "Bia", True), (bia, "Caio", False), (bia, "Ana", False)):
        await client.tap(f"Options for {name}")
        assert bool(client.buttons(re.compile("Remove .*|Ban .*"))) == may_remove
        await client.tap("Cancel")
    for _ in range(2):
        await ana.tap("Call off the game")
    assert env.table.called_off


async def test_the_result_and_history_say_who_left_and_who_never_played(env):
    ana = await env.host_table("Bia", "Caio", seats=3, options={"lives": 1})
    env.send("Caio", "leave")
    while env.table.public["bids"][1] is None:
        env.play_turn()
    env.send("Bia", "leave")
    while env.table.status != "finished":
        await ana.wait(2)
        if env.table.awaited:
            env.play_turn()
    await ana.until("Place 3: Caio, did not play")
    assert ana.sees("Ana wins!") and ana.sees("Place 2: Bia, left early")
    await ana.tap("Share")
    assert "Place 2: Bia, left early" in ana.page_events["picture"]["text"]
    await ana.go("/history")
    assert ana.buttons(re.compile("Fodinha · Ana wins!.*place 1 of 3"))
