"""Claiming a record in an imported club, by a member's own link."""

from tests.support.club_scenario import start_club
from tests.support.clubs import give_keys


async def imported_club(env):
    scenario = await start_club(env, "Bia")
    await scenario.play(scenario.ana.uid, "Bia")
    return scenario, give_keys(env.store, scenario.code, env.service.clock())


async def test_a_link_waits_for_a_tap_and_then_leads_to_the_club(env):
    scenario, links = await imported_club(env)
    ana = await env.new_client(None, f"{links['Ana']}.")
    assert ana.sees("Thursday") and ana.sees("1 game · admin")
    assert ana.uid not in scenario.club.members
    await ana.tap("I am Ana")
    assert scenario.club.admin == ana.uid and ana.buttons("Open a table")
    assert ana.app.ctx.device.profile.name == "Ana"
    await ana.go(f"/c/{scenario.code}/people")
    assert ana.sees("has yet to arrive")
    for name, why in (("Ana", "has been used"), ("Bia", "is someone else's")):
        await ana.go(links[name])
        assert ana.sees(why)
        await ana.tap("Go to the club")
        assert ana.buttons("Open a table")


async def test_a_link_can_be_pasted_where_no_link_opens_the_app(env):
    scenario, links = await imported_club(env)
    bia = await env.new_client("Beatriz")
    await bia.type(bia.app.ctx.t("home.code"), f"Yours: https://bar.web.app{links['Bia']} !")
    await bia.tap(bia.app.ctx.t("home.join"))
    await bia.tap("I am Bia")
    assert scenario.club.member(bia.uid).name == "Bia"
    assert bia.app.ctx.device.profile.name == "Beatriz"
    await bia.go("/claim/nonsense")
    assert bia.sees("No club has that link")
