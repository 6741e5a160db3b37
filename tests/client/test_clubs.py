import csv
import json
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.support.club_scenario import finish, start_club
from tests.support.push import push_service


def row_of(name):
    return re.compile(rf"Place \d: {name}, .*")


async def test_one_link_brings_a_friend_to_the_club_its_table_and_its_standings(env):
    scenario = await start_club(env)
    ana, bia = scenario.ana, await env.new_client("Bia", f"/c/{scenario.code.lower()}.?fbclid=x")
    assert ana.sees(f"http://boteco.test/c/{scenario.code}") and bia.sees("Members: Ana")
    await bia.tap("Count me in")
    await ana.tap("Club settings")
    await ana.tap("Fodinha")
    await ana.tap(re.compile("Quick.*"))
    await ana.tap("Close")
    await ana.tap("Open a table")
    env.code = scenario.club.table
    assert ana.sees("For members of Thursday") and env.table.options["scoring"] == "points"
    await bia.go("/")
    await bia.tap(re.compile("Thursday.*The table is open"))
    await bia.tap("Sit at the open table")
    for client in (ana, bia):
        await client.tap("I'm ready")
    finish(env)
    await bia.until("Standings: Thursday", seconds=200)
    await bia.tap("Standings: Thursday")
    assert bia.sees("Tonight · ") and len(bia.buttons(row_of(r"\w+"))) == 2
    await bia.tap(row_of("Ana"))
    assert bia.sees(re.compile(r"Games against Bia: \d above")) and not bia.buttons("Remove Ana")


async def test_someone_late_may_watch_or_open_another_table(env):
    scenario = await start_club(env, "Bia", "Caio")
    env.open("Bia", club=scenario.code, seats=2)
    env.send("Caio", "join", name="Caio")
    await scenario.ana.reload()
    assert not scenario.ana.buttons("Sit at the open table")
    await scenario.ana.tap("Go to the game in progress")
    for offer in ("Ask to be dealt in", "Play the next game", "Open another table"):
        assert scenario.ana.buttons(offer)
    await scenario.ana.tap("Just watch")
    assert scenario.ana.sees("You are watching.")


async def test_a_finished_table_is_kept_as_a_club_and_the_others_join_with_one_tap(env):
    bia = await env.new_client("Bia")
    ana = await env.host_table(bia.uid, seats=2, options={"lives": 1})
    await bia.go(ana.route)
    finish(env)
    await ana.until("Keep this group as a club")
    await ana.tap("Keep this group as a club")
    await ana.type("Club name", "Thursday")
    await ana.tap("Start the club")
    assert ana.buttons(row_of("Ana"))
    await bia.until("You are invited to the club “Thursday”.")
    assert len(ana.buttons(row_of(".*"))) == 1 and not bia.buttons("Standings: Thursday")
    await bia.tap("Count me in")
    assert bia.buttons("Standings: Thursday") and len(ana.buttons(row_of(".*"))) == 2


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("pt", ";")])
async def test_the_spreadsheet_keeps_names_as_text_and_the_picture_has_no_link(
    env, language, delimiter
):
    names = ["=1+1", "007", 'Tião; "o", 2º']
    scenario = await start_club(env, *names)
    await scenario.play(*names)
    await scenario.ana.tap("Share")
    assert scenario.code not in scenario.ana.page_events["picture"]["text"]
    scenario.ana.app.ctx.device.update_profile(language=language)
    await scenario.ana.wait()
    await scenario.ana.tap(re.compile("Spreadsheet|Planilha"))
    [text] = scenario.ana.downloads.values()
    _, *rows = csv.reader(text.removeprefix("\ufeff").splitlines(), delimiter=delimiter)
    points = {
        f"'{it}" if it[0] != "T" else it: scenario.club.standings[it]["points"] for it in names
    }
    assert text[0] == "\ufeff" and {row[1]: int(row[2]) for row in rows} == points


async def test_the_spreadsheet_says_which_club_period_and_game_it_is_of(env):
    scenario = await start_club(env, "Bia", "Caio")
    scenario.send(scenario.ana.uid, "configure_club", title="=Thurs/day")
    await scenario.play("Bia", "Caio")
    await scenario.ana.tap("Season 1")
    await scenario.ana.tap("Spreadsheet")
    text = scenario.ana.downloads["boteco-thurs-day-season-1.csv"]
    about = {(it["Club"], it["Period"], it["Game"]) for it in csv.DictReader(text.splitlines())}
    assert about == {("'=Thurs/day", "Season 1", "Overall")}


async def test_a_member_changes_the_name_that_the_club_shows(env):
    scenario = await start_club(env)
    bia = await env.new_client("Bia", f"/c/{scenario.code}")
    for step in ("Count me in", "Club settings"):
        await bia.tap(step)
    await bia.type("Your name", "")
    await bia.tap("Use these in the club")
    assert bia.sees("In the standings you are Bia.") and bia.app.ctx.toasts.message
    await bia.type("Your name", "Beatriz")
    await bia.tap("Use these in the club")
    assert bia.sees("In the standings you are Beatriz.") and scenario.ana.sees("Ana, Beatriz")


async def test_the_admin_strikes_renames_closes_a_season_and_replaces_the_link(env):
    scenario = await start_club(env, "Bia", "Caio")
    ana = scenario.ana
    for _ in range(22):
        await scenario.play("Bia", "Caio")
    await ana.tap("Every game")
    await ana.tap("Earlier games")
    games = ana.buttons(re.compile("Fodinha.*"))
    assert len(games) == 22
    await ana.touch(games[-1])
    await ana.tap("See the table")
    await ana.back()
    await ana.tap("Close")
    games = ana.buttons(re.compile("Fodinha.*"))
    assert len(games) == 22
    await ana.touch(games[-1])
    await ana.reload()
    await ana.tap("Strike this game out")
    assert ana.buttons("Count it again") and scenario.club.standings["Bia"]["games"] == 21
    await ana.tap("Close")
    await ana.tap("Close")
    await ana.tap("Club settings")
    await ana.type("Club name", "Friday")
    await ana.tap("Rename")
    for order in ("Close season 1", "Replace the link"):
        await ana.tap("Club settings")
        await ana.tap(order)
        await ana.tap(order)
    assert ana.sees(f"/c/{scenario.club.link}") and scenario.club.link != scenario.code
    await ana.tap("Close")
    await ana.tap("Season 2")
    assert ana.sees("Friday") and ana.sees("No game here yet.") and ana.sees("Season 1: ")
    assert (await env.new_client("Eva", f"/c/{scenario.code}")).sees("No club has that link.")


async def test_a_record_is_given_back_and_someone_removed_is_told(env):
    scenario = await start_club(env, "Bia", "Caio")
    await scenario.play("Bia", "Caio")
    ana, new = scenario.ana, await env.new_client("Bia")
    await new.type("Table code", f"Come! http://boteco.test/c/{scenario.code}!")
    await new.tap("Join")
    await new.tap("Count me in")
    for step in ("Members", re.compile("Bia 2.*"), "Back on a new phone?", *["This is Bia"] * 2):
        await ana.tap(step)
    assert scenario.club.standings[new.uid]["games"] == 1
    for step in (row_of("Bia"), "Remove Bia", "Remove Bia"):
        await ana.tap(step)
    assert new.sees("You are no longer in this club.")
    for step in ("Club settings", "Leave the club", "Leave the club"):
        await ana.tap(step)
    assert ana.route == "/" and not ana.sees("My clubs") and scenario.club.admin == "Caio"


async def test_history_goes_back_a_page_at_a_time_and_says_who_won(env):
    ana, wins = await env.new_client(), 0
    for _ in range(21):
        env.open("Bia", seats=2, options={"lives": 1}, title="At Bia's")
        env.send(ana.uid, "join", name="Ana")
        finish(env)
        wins += env.table.public["winners"] == [1]
    await ana.go("/history")
    assert ana.sees(f"Games: 21. Wins: {wins}.")
    game = re.compile("Fodinha · .* At Bia's")
    assert len(ana.buttons(game)) == 20
    await ana.tap("Earlier games")
    assert len(ana.buttons(re.compile("Fodinha · Ana wins!.*"))) == wins
    await ana.touch(ana.buttons(game)[-1])
    await ana.back()
    assert len(ana.buttons(game)) == 21 and not ana.buttons("Earlier games")


async def test_a_player_downloads_their_data_and_deletes_their_account(env):
    ana = await env.host_table("Bia", client=await env.new_client(has_device_backend=True), seats=2)
    was, token = ana.uid, ana.storage["boteco.embedded"]
    env.send(was, "chat", text="Mine")
    await ana.go("/settings")
    await ana.tap("Download my data")
    assert (
        json.loads(ana.downloads["boteco-data.json"])["tables"][0]["messages"][0]["text"] == "Mine"
    )
    await ana.tap("Delete my account")
    await ana.tap("Delete my account", then=2)
    assert ana.sees("Your account has been deleted.") and ana.uid != was
    assert env.table.seats[0].name == "?" and "Ana" not in str(ana.storage)
    assert (await env.new_client(storage={"boteco.embedded": token})).uid != was


async def test_the_players_turn_sets_the_tab_title_and_vibrates(env):
    ana = await env.host_table("Bia", seats=2)
    for _ in range(6):
        env.play_turn()
        await ana.wait(6)
        is_mine = env.table.public["turn"] == [0]
        assert ana.tab_title == ("Your turn · Boteco" if is_mine else None)
    assert ana.buzzes and len(ana.network.times_of("ring")) <= 1


async def test_push_is_offered_in_a_club_and_then_delivered(env):
    with push_service() as push:
        env.service = env.watched_store.service = replace(
            env.service, push_sender=lambda: push.push_sender
        )
        able = {"boteco.abilities": json.dumps({"can_push": True})}
        scenario = await start_club(env, storage=able)
        ana, bia = scenario.ana, await env.new_client("Bia", f"/c/{scenario.code}")
        await bia.tap("Count me in")
        [offer] = ana.buttons("Tell me")
        asked = dict(parse_qsl(urlsplit(offer.action.url).query))
        assert asked["key"] == push.push_sender.public_key
        answer = push.subscription("Ana") | {"heard": "push", "nonce": asked["nonce"]}
        await ana.go(f"{ana.route}?{urlencode(answer)}")
        assert ana.route == f"/c/{scenario.code}" and not ana.buttons("Tell me")
        assert not bia.buttons("Tell me")
        await bia.tap("Open a table")
        assert push.take() == [("Ana", "opened")]
        env.code = scenario.club.table
        env.send(ana.uid, "join", name="Ana")
        env.send(ana.uid, "ready")
        await bia.tap("I'm ready")
        assert push.take() == [("Ana", "started")]
        while env.table.public["turn"] != [1]:
            env.play_turn()
        await bia.wait(32)
        await bia.tap("Nudge Ana")
        assert push.take() == [("Ana", "nudged")]
        await ana.go(f"/t/{env.code}")
        assert "clear_notices" not in ana.page_events
        while env.table.public["turn"] == [1]:
            env.play_turn()
        await ana.wait(2)
        assert ana.page_events["clear_notices"] == {"table": env.code}

        known = ana.page_events["renew"]["known"]
        env.service.handle(
            ana.uid, {"op": "unsubscribe", "id": "as after a 403", "endpoint": known}
        )
        await ana.reload()
        await ana.wait(2)
        renewal = ana.page_events["renew"]
        assert known and "known" not in renewal
        await ana.go(f"{ana.route}?{urlencode(answer | {'nonce': renewal['nonce']})}")
        assert env.store.load(f"players/{ana.uid}").data["subscriptions"]
        await ana.go("/settings")
        await ana.tap("Stop the notices")
        assert (
            "unsubscribe" in ana.page_events
            and not env.store.load(f"players/{ana.uid}").data["subscriptions"]
        )
