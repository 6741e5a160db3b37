"""What the release of format 2 left in a browser, as tests/released/capture_device.py kept it."""

import gzip
import json
import re

from playwright.sync_api import expect

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import CARD, until
from tests.support.habits import GAME_OVER, fodinha_turn
from tests.support.processes import ROOT

STORED = json.loads(gzip.decompress((ROOT / "tests/released/format-2/device.json.gz").read_bytes()))
RESTORE = """async ({ version, indexes, documents, local_storage }) => {
  Object.assign(localStorage, local_storage);
  const opening = indexedDB.open("boteco", version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("documents", { keyPath: "path" });
    for (const { name, keyPath, ...how } of indexes) store.createIndex(name, keyPath, how);
    for (const each of documents) store.put(each);
  };
  await new Promise(done => (opening.onsuccess = done));
  opening.result.close();
}"""


def test_games_on_a_device_are_listed_replayed_and_played_to_their_end(arrive, emulators):
    ana = arrive(None)
    ana.page.goto(f"{EMULATORS.site}/settings.json")
    ana.page.evaluate(RESTORE, STORED)
    ana.open(f"{EMULATORS.site}/history")
    games = ana.button(re.compile("on this device"))
    expect(games).to_have_count(1)
    ana.press(re.compile("on this device"))
    ana.page.wait_for_url(f"**/here/{STORED['finished']}")
    ana.press("Replay")
    ana.sees(re.compile(r"Zeca: \w+ of \w+"))

    ana.go("/")
    ana.press(re.compile("Your turn.*on this device", re.DOTALL))
    ana.page.wait_for_url(f"**/here/{STORED['unfinished']}")
    expect(ana.button(CARD)).to_have_text(STORED["hand"])
    until(lambda: ana.can_see(GAME_OVER), lambda: fodinha_turn(ana))
    ana.go("/history")
    expect(games).to_have_count(2)
