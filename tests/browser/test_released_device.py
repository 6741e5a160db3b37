"""What the release of format 2 left in a browser, as tests/released/capture_device.py kept it."""

import gzip
import json
import re

from playwright.sync_api import expect

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import CARD, repeat_until
from tests.support.browser_actions import GAME_OVER, play_fodinha_turn
from tests.support.processes import ROOT

STORED = json.loads(gzip.decompress((ROOT / "tests/released/format-2/device.json.gz").read_bytes()))


def test_games_on_a_device_are_listed_replayed_and_played_to_their_end(new_user, emulators):
    ana = new_user(None)
    ana.page.goto(f"{EMULATORS.site}/settings.json")
    ana.page.evaluate("(it) => testing.restoreDevice(it)", STORED)
    ana.open(f"{EMULATORS.site}/history")
    games = ana.button(re.compile("on this device"))
    expect(games).to_have_count(1)
    ana.press(re.compile("on this device"))
    ana.page.wait_for_url(f"**/here/{STORED['finished']}")
    ana.press("Replay")
    ana.expect_text(re.compile(r"Zeca: \w+ of \w+"))

    ana.navigate("/")
    ana.press(re.compile("Your turn.*on this device", re.DOTALL))
    ana.page.wait_for_url(f"**/here/{STORED['unfinished']}")
    expect(ana.button(CARD)).to_have_text(STORED["hand"])
    repeat_until(lambda: ana.has_text(GAME_OVER), lambda: play_fodinha_turn(ana))
    ana.navigate("/history")
    expect(games).to_have_count(2)
