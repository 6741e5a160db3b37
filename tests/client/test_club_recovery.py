"""An admin on a new phone, and what the screens offer to whom."""

import json
import re

from tests.support.gang import gang_of


async def joins(town, gang, name):
    phone = await town.phone(name, f"/c/{gang.code}")
    await phone.tap("Count me in")
    return phone


async def test_the_admin_makes_a_key_and_uses_it_on_a_new_phone(town):
    gang = await gang_of(town, "Bia")
    await gang.play(gang.ana.uid, "Bia")
    for step in ("Recovery key", "Make a key"):
        await gang.ana.tap(step)
    [key] = (each for each in gang.ana.words if re.fullmatch(r"(\w{3} ){5}\w{3}", each))
    assert key.replace(" ", "") not in str(gang.ana.storage)
    new = await joins(town, gang, "Ana")
    for step in ("Club settings", "I am Ana, on a new device"):
        await new.tap(step)
    assert new.sees("Fewer than two members") and not new.offers("Ask them to confirm")
    await new.type("Recovery key", key[:-1])
    await new.tap("Use the key")
    assert new.sees("That is not this club's recovery key.")
    await new.type("Recovery key", key.lower())
    await new.tap("Use the key")
    assert new.sees("You run this club again.") and gang.club.admin == new.uid
    await new.go("/history")
    assert new.sees("Games: 1.")


async def test_the_regulars_confirm_a_claim_unless_the_admin_dismisses_it(town):
    gang = await gang_of(town)
    bia, caio = [await joins(town, gang, name) for name in ("Bia", "Caio")]
    await gang.play(gang.ana.uid, bia.uid, caio.uid)
    new = await joins(town, gang, "Ana")
    for is_dismissed in (True, False):
        for step in ("Club settings", "I am Ana, on a new device", "Ask them to confirm"):
            await new.tap(step)
        assert new.sees("2 more members must confirm it.") and not new.offers("Yes, it is Ana")
        for _ in range(2):
            await bia.tap("Yes, it is Ana")
        assert new.sees("One more member must") and not bia.offers("Yes, it is Ana")
        if is_dismissed:
            await gang.ana.tap("That is not me")
            assert not caio.sees("claims to be")
    for _ in range(2):
        await caio.tap("Yes, it is Ana")
    assert gang.club.admin == new.uid and not new.sees("claims to be")


async def test_a_member_who_opens_a_replaced_link_is_in_the_club(town):
    gang = await gang_of(town)
    second, _ = (gang.order(gang.ana.uid, "replace_link")["link"] for _ in range(2))
    await gang.ana.open(f"/c/{second}")
    assert gang.ana.offers("Open a table")


async def test_a_browser_that_does_not_know_its_time_zone_starts_a_club_in_utc(town):
    storage = {"boteco.abilities": json.dumps({"time_zone": "Etc/Unknown"})}
    gang = await gang_of(town, storage=storage)
    assert gang.club.time_zone == "UTC" and not gang.ana.sees("time zone")


async def test_a_clubs_game_offers_the_host_and_the_admin_only_what_they_may_do(town):
    gang = await gang_of(town, "Caio")
    ana, bia = gang.ana, await joins(town, gang, "Bia")
    town.code = town.send(bia.uid, "create", game="mentiroso", name="Bia", club=gang.code, seats=3)[
        "table"
    ]
    town.send("Caio", "join", name="Caio")
    town.send(bia.uid, "add_bot", level="steady")
    town.send(ana.uid, "spectate", name="Ana")
    for phone in (ana, bia):
        await phone.go(f"/t/{town.code}/people")
        assert not phone.offers(re.compile("Give .*"))
    assert not bia.offers(re.compile("Call off the game|Remove Caio|Ban .*"))
    assert ana.offers("Remove Bia") and not bia.offers("Remove Ana")
    for _ in range(2):
        await ana.tap("Call off the game")
    assert town.table.called_off


async def test_the_result_and_history_say_who_left_and_who_never_played(town):
    ana = await town.host("Bia", "Caio", seats=3, options={"lives": 1})
    town.send("Caio", "leave")
    while town.table.public["bids"][1] is None:
        town.play_for_whoever_is_on_turn()
    town.send("Bia", "leave")
    while town.table.status != "finished":
        await ana.wait(2)
        if town.table.awaited:
            town.play_for_whoever_is_on_turn()
    await ana.until("Place 3: Caio, did not play")
    assert ana.sees("Ana wins!") and ana.sees("Place 2: Bia, left early")
    await ana.tap("Share")
    assert "Place 2: Bia, left early" in ana.told["picture"]["text"]
    await ana.go("/history")
    assert ana.offers(re.compile("Fodinha · Ana wins!.*place 1 of 3"))
