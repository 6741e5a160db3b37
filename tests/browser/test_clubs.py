"""A club's evening, and the notifications that bring players to it."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from boteco.push.settings import CONTACT, KEY
from boteco.push.webpush import new_key
from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.state.retry import with_id
from tests.support.browser import repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    open_table,
    play_fodinha_turn,
    presses_for_lives,
    start_a_club,
    take_a_seat,
)
from tests.support.clubs import recount
from tests.support.processes import play_server
from tests.support.stacked import operator


def load_record(url):
    code = url.rpartition("/")[2]
    uids = [seat["uid"] for seat in operator().document("tables", code).get().get("seats")]
    record = with_id({"op": "record", "table": code})
    return TableService(FirestoreStore(operator())).handle(uids[0], record), uids


@pytest.mark.thorough
def test_three_form_a_club_play_twice_and_find_it_after_a_restart(new_user, emulators):
    ana = new_user(EMULATORS.site, timezone_id="America/Sao_Paulo")
    link, people, games = start_a_club(ana), [ana], []
    ana.screenshot("club/new")
    for name in ("Bia", "Caio"):
        people.append(friend := new_user(None))
        friend.page.goto(link)
        expect(friend.page.locator("#details")).to_contain_text("Members: Ana")
        friend.screenshot("club/landing")
        friend.page.get_by_label("Your name").fill(name)
        friend.button("Count me in").click()
        friend.page.locator("#skip").wait_for(state="hidden")
        friend.enable_semantics()
    for press in ("Club settings", "Fodinha", "Every rule"):
        ana.press(press)
    club = operator().document("clubs", link.rpartition("/")[2])
    for lives, press in enumerate(presses_for_lives(1)[1:]):
        ana.press(press)
        repeat_until(
            lambda n=4 - lives: club.get().get("rules").get("fodinha", {}).get("lives") == n,
            lambda: ana.page.wait_for_timeout(200),
        )
    ana.press("Close")
    for presses in (
        ["Open a table", *["Sit at the open table"] * 2],
        ["Rematch", *["Join the rematch"] * 2],
    ):
        for user, press in zip(people, presses, strict=True):
            user.press(press)
            user.expect_text("For members of Quinta")
        for user in people:
            user.press("I'm ready")
        repeat_until(
            lambda: ana.has_text(GAME_OVER), lambda: [play_fodinha_turn(each) for each in people]
        )
        games.append(load_record(ana.page.url))
    ana.screenshot("club/result")
    assert club.get().get("time_zone") == "America/Sao_Paulo"

    saved = [user.context.storage_state(indexed_db=True) for user in people]
    for user in people:
        user.page.goto("about:blank")
    standings = recount(games)
    for state in saved:
        back = new_user(link, storage_state=state)
        for name, uid in zip(("Ana", "Bia", "Caio"), games[0][1], strict=True):
            mine = standings[uid]
            back.expect_text(
                re.compile(rf"{name}, {mine['points']} points?.* {mine['wins']} wins? · 2 games")
            )
        if state is not saved[-1]:
            back.page.goto("about:blank")
    back.screenshot("club/standings")
    with back.page.expect_download() as download:
        back.press("Spreadsheet")
    assert download.value.path().read_bytes().startswith(b"\xef\xbb\xbfPlace,Name,Points")
    back.press("Share")
    back.page.get_by_role("link", name="Save the picture").wait_for()
    back.screenshot("club/share")
    back.button("Close").click()
    back.navigate("/history")
    back.expect_text("Games: 2.")
    back.navigate("/account")
    back.press("Delete my account")
    back.confirm("Delete my account")
    back.expect_text("Your account has been deleted.")
    assert [each["name"] for each in club.get().get("people")] == ["Ana", "Bia", "?"]


def test_permission_is_asked_in_a_tap_and_a_push_shows_as_text(tmp_path, new_user, monkeypatch):
    monkeypatch.setenv(KEY, new_key())
    monkeypatch.setenv(CONTACT, "boteco@example.com")
    with play_server(tmp_path, "--data", tmp_path) as site:
        ana = new_user(
            site,
            script="testing.fakePushService()",
            service_workers="allow",
            permissions=["notifications"],
        )
        link, workers = start_a_club(ana), []
        tools = ana.context.new_cdp_session(ana.page)
        tools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda it: workers.extend(it["registrations"]),
        )
        tools.send("ServiceWorker.enable")
        ana.press("Tell me")
        ana.expect_text("this device will be told")
        ana.page.wait_for_url(link)
        notice = {"reason": "opened", "table": "AAAAAAAAA", "title": "Quinta", "name": "<b>$&"}
        push = {"origin": site, "registrationId": workers[-1]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(notice)})
        repeat_until(
            lambda: ana.page.evaluate("testing.shownNotifications()"),
            lambda: ana.page.wait_for_timeout(200),
            seconds=20,
        )
        body = "<b>$& has opened the table. Pull up a chair!"
        assert ana.page.evaluate("testing.shownNotifications()") == [["Quinta", body, "AAAAAAAAA"]]
        ana.navigate("/t/CCCCCCCCC")
        for table in ("CCCCCCCCC", "DDDDDDDDD"):
            data = json.dumps(notice | {"table": table})
            tools.send("ServiceWorker.deliverPushMessage", push | {"data": data})
        ana.page.evaluate("window.open('boteco:clear_notices?table=AAAAAAAAA')")
        repeat_until(
            lambda: ana.page.evaluate("testing.shownNotifications()") == [["Quinta", body, table]],
            lambda: ana.page.wait_for_timeout(200),
            seconds=20,
        )
        ana.page.go_back()
        ana.press("Members")
        ana.page.wait_for_url(lambda address: address != link)
        ana.page.go_back()
        ana.expect_text("Open a table")
        ana.page.go_back()
        ana.expect_text("My clubs")
    with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
        [uid] = store.load(f"clubs/{link.rpartition('/')[2]}").data["members"]
        assert store.load(f"players/{uid}").data["subscriptions"][0]["auth"] == "A" * 22


@pytest.mark.parametrize("back_end", ["embedded"], indirect=True)
@pytest.mark.thorough
def test_a_tab_out_of_sight_says_when_it_is_my_turn(site, new_user):
    ana = new_user(site, script="testing.recordVibrationAndWakeLock()")
    bia = new_user(open_table(ana, "Ana"))
    take_a_seat(bia, "Bia")
    for user in (bia, ana):
        user.press("I'm ready")
    ana.page.wait_for_function("() => testing.isAwake")
    ana.page.evaluate("testing.setHidden(true)")
    repeat_until(lambda: ana.page.title() == "Your turn · Boteco", lambda: play_fodinha_turn(bia))
    icon = ana.page.locator("link[rel=icon]").get_attribute("href")
    assert "your-turn" in icon and ana.page.request.get(site + icon).ok
    ana.page.wait_for_function("() => testing.buzzed")
    ana.page.evaluate("testing.setHidden(false)")
    assert ana.page.title() == "Boteco"
