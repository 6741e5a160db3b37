"""A sheet for a real pack, on the hosted site, by touch."""

import re
from contextlib import closing
from datetime import UTC, datetime
from random import Random

from google.cloud import firestore

from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import BrowserUser, repeat_until
from tests.support.browser_actions import start_a_club, wait_for_a_worker
from tests.support.clubs import ClubFixture
from tests.support.hosting_server import hosting_server
from tests.support.relay import EMULATOR_PORTS, Relay, relayed_browser
from tooling.shell import SITE


def press_each(user, *names):
    for name in names:
        user.press(name)


def test_a_sheet_is_kept_offline_corrected_and_entered_later(browser, emulators):
    club = ClubFixture(Random(), FirestoreStore(firestore.Client(EMULATORS.id)))
    club.now = datetime.now(UTC)
    with (
        hosting_server(SITE, compresses=False) as server,
        closing(Relay(server.url)) as site,
        relayed_browser(browser, EMULATOR_PORTS) as (rerouted, firebase),
        closing(BrowserUser(rerouted, service_workers="allow", has_touch=True)) as ana,
    ):
        club.link = start_a_club(ana.open(site.url)).rpartition("/")[2]
        club.send_to_club(f"Bia of {club.link}", "join_club", name="Bia")
        ana.expect_text("Ana, Bia")
        wait_for_a_worker(ana, "active")
        ana.press("Keep score")
        ana.page.wait_for_url("**/score?*")
        site.cut()
        firebase.cut()
        ana.reload()

        press_each(ana, "Fodinha", "Ana", "Bia")
        ana.type("A name", "Zé")
        ana.press("Add")
        ana.screenshot("scorekeeper/players")
        press_each(ana, "Start the sheet", "1", "0", "0", "1", "Next round", "2")
        ana.expect_text("Zé, Bid: 2")
        ana.reload()
        ana.expect_text("Zé, Bid: 2")
        press_each(ana, "0", "1", "2")
        ana.expect_text("Bia: 4 lives")
        press_each(ana, "Scores", re.compile("^Round 1;"), "Ana, Bid: 0", "1", "Done")
        ana.expect_text("Ana: 4 lives")
        press_each(ana, "Last round", "Now")
        ana.expect_text("Zé wins!")
        ana.screenshot("scorekeeper/result")
        ana.press("Enter it in the club")
        ana.expect_text("It will go to the club by itself")
        ana.screenshot("scorekeeper/waiting")
        ana.page.goto("about:blank")
        assert club.club.recent == ()

        site.restore()
        firebase.restore()
        ana.open(f"{site.url}/c/{club.link}")
        repeat_until(lambda: club.club.recent, lambda: ana.page.wait_for_timeout(200), seconds=60)
        press_each(ana, re.compile("^Fodinha.*real pack", re.DOTALL), "See the sheet")
        ana.expect_text("Entered by Ana")
        ana.expect_text(re.compile("Round 1; Ana: Bid 1, Took 0"))
        assert [line.place for game in club.club.recent for line in game.lines] == [1, 2, 2]
