"""A Thursday with friends, and being called to it."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from boteco.push.keys import CONTACT, KEY
from boteco.push.webpush import new_key
from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.live.commands import with_id
from tests.support.browser import until
from tests.support.clubs import recount
from tests.support.habits import GAME_OVER, fodinha_turn, open_table, take_a_seat, with_lives
from tests.support.processes import serving
from tests.support.stacked import operator

# Chromium's own push service is on the internet.
SUBSCRIBES = """PushManager.prototype.subscribe = async () => ({
  toJSON: () => ({
    endpoint: "https://fcm.googleapis.com/push/ana",
    keys: { p256dh: "B".repeat(87), auth: "A".repeat(22) },
  }),
})"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.getRegistration("/notices/");
  return (await worker.getNotifications()).map(({ title, body, tag }) => [title, body, tag]);
}"""
HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def start_a_club(ana):
    ana.type("Your name", "Ana")
    ana.press("Start a club")
    ana.type("Club name", "Quinta")
    ana.press("Start the club")
    ana.sees("One link for every evening")
    return ana.page.url


def game_at(url):
    code = url.rpartition("/")[2]
    uids = [seat["uid"] for seat in operator().document("tables", code).get().get("seats")]
    record = with_id({"op": "record", "table": code})
    return TableService(FirestoreStore(operator())).handle(uids[0], record), uids


@pytest.mark.thorough
def test_three_form_a_club_play_twice_and_find_it_after_a_restart(arrive, emulators):
    ana = arrive(EMULATORS.site, timezone_id="America/Sao_Paulo")
    link, people, games = start_a_club(ana), [ana], []
    ana.screenshot("club/new")
    for name in ("Bia", "Caio"):
        people.append(friend := arrive(None))
        friend.page.goto(link)
        expect(friend.page.locator("#details")).to_contain_text("Members: Ana")
        friend.screenshot("club/first-page")
        friend.page.get_by_label("Your name").fill(name)
        friend.button("Count me in").click()
        friend.page.locator("#skip").wait_for(state="hidden")
        friend.wake_semantics()
    for press in ("Club settings", "Fodinha", "Every rule"):
        ana.press(press)
    club = operator().document("clubs", link.rpartition("/")[2])
    for lives, press in enumerate(with_lives(1)[1:]):
        ana.press(press)
        until(
            lambda n=4 - lives: club.get().get("rules").get("fodinha", {}).get("lives") == n,
            lambda: ana.page.wait_for_timeout(200),
        )
    ana.press("Close")
    for way_in in (
        ["Open a table", *["Sit at the open table"] * 2],
        ["Rematch", *["Join the rematch"] * 2],
    ):
        for person, press in zip(people, way_in, strict=True):
            person.press(press)
            person.sees("For members of Quinta")
        for person in people:
            person.press("I'm ready")
        until(lambda: ana.can_see(GAME_OVER), lambda: [fodinha_turn(each) for each in people])
        games.append(game_at(ana.page.url))
    ana.screenshot("club/result")
    assert club.get().get("time_zone") == "America/Sao_Paulo"

    saved = [person.context.storage_state(indexed_db=True) for person in people]
    for person in people:
        person.page.goto("about:blank")
    standings = recount(games)
    for state in saved:
        back = arrive(link, storage_state=state)
        for name, uid in zip(("Ana", "Bia", "Caio"), games[0][1], strict=True):
            mine = standings[uid]
            back.sees(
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
    back.go("/history")
    back.sees("Games: 2.")
    back.go("/account")
    back.press("Delete my account")
    back.confirm("Delete my account")
    back.sees("Your account has been deleted.")
    assert [each["name"] for each in club.get().get("people")] == ["Ana", "Bia", "?"]


def test_permission_is_asked_in_a_tap_and_a_push_shows_as_text(tmp_path, arrive, monkeypatch):
    monkeypatch.setenv(KEY, new_key())
    monkeypatch.setenv(CONTACT, "boteco@example.com")
    with serving(tmp_path, "--data", tmp_path) as site:
        ana = arrive(
            site, script=SUBSCRIBES, service_workers="allow", permissions=["notifications"]
        )
        link, workers = start_a_club(ana), []
        tools = ana.context.new_cdp_session(ana.page)
        tools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda it: workers.extend(it["registrations"]),
        )
        tools.send("ServiceWorker.enable")
        ana.press("Tell me")
        ana.sees("this device will be told")
        ana.page.wait_for_url(link)
        notice = {"reason": "opened", "table": "AAAAAAAAA", "title": "Quinta", "name": "<b>$&"}
        push = {"origin": site, "registrationId": workers[-1]["registrationId"]}
        tools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(notice)})
        until(lambda: ana.page.evaluate(SHOWN), lambda: ana.page.wait_for_timeout(200), seconds=20)
        body = "<b>$& has opened the table. Pull up a chair!"
        assert ana.page.evaluate(SHOWN) == [["Quinta", body, "AAAAAAAAA"]]
        ana.press("Members")
        ana.page.wait_for_url(lambda address: address != link)
        ana.page.go_back()
        ana.sees("Open a table")
        ana.page.go_back()
        ana.sees("My clubs")
    with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
        [uid] = store.load(f"clubs/{link.rpartition('/')[2]}").data["members"]
        assert store.load(f"players/{uid}").data["subscriptions"][0]["auth"] == "A" * 22


@pytest.mark.parametrize("back_end", ["embedded"], indirect=True)
def test_a_tab_out_of_sight_says_when_it_is_my_turn(site, arrive):
    ana = arrive(site, script="navigator.vibrate = (ms) => (window.buzzed = ms)")
    bia = arrive(open_table(ana, "Ana"))
    take_a_seat(bia, "Bia")
    for person in (bia, ana):
        person.press("I'm ready")
    ana.page.evaluate(HIDE, True)
    until(lambda: ana.page.title() == "Your turn · Boteco", lambda: fodinha_turn(bia))
    icon = ana.page.locator("link[rel=icon]").get_attribute("href")
    assert "your-turn" in icon and ana.page.request.get(site + icon).ok
    ana.page.wait_for_function("() => window.buzzed")
    ana.page.evaluate(HIDE, False)
    assert ana.page.title() == "Boteco"
