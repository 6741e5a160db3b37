"""Has a release's static site play on a device, and keeps what the browser stored as a fixture.

It runs in the release's own checkout, once `scripts/build-web` has, and needs no emulators:

    PYTHONPATH=.:scripts .venv/bin/python THIS_FILE FOLDER
"""

import gzip
import json
import re
import sys
from pathlib import Path

from tests.support.browser import CARD, Person, chromium, until
from tests.support.habits import GAME_OVER, fodinha_turn, press_first_of, with_lives
from tests.support.static_site import hosting
from tooling.shell import SITE

NO_FIREBASE = {f"http://127.0.0.1:{port}/**": lambda it: it.abort() for port in (9099, 8080, 5001)}
_BEFORE_PLAY = "Deal", re.compile(r"^Bid \d")
_STORED = """async () => {
  const result = (request) => new Promise(done => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("boteco"));
  const store = database.transaction("documents").objectStore("documents");
  const indexes = [...store.indexNames].map(name => store.index(name));
  return {
    version: database.version,
    indexes: indexes.map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry })),
    documents: await result(store.getAll()),
    local_storage: { ...localStorage },
  };
}"""


def capture(person, site):
    person.open(site)
    person.type("Your name", "Ana")
    person.go("/bots/fodinha")
    for press in ("Bots: fewer", "Bots: fewer", "Random bot", *with_lives(1)):
        person.press(press)
    person.press("Play")
    until(lambda: person.can_see(GAME_OVER), lambda: fodinha_turn(person))
    finished = person.page.url.rpartition("/")[2]

    person.go("/bots/fodinha")
    person.press("Play")
    until(
        lambda: person.can_see("Your turn: play a card"),
        lambda: press_first_of(person, *_BEFORE_PLAY),
    )
    unfinished, hand = person.page.url.rpartition("/")[2], person.button(CARD).all_text_contents()
    story = {"finished": finished, "unfinished": unfinished, "hand": hand}
    return story | person.page.evaluate(_STORED)


if __name__ == "__main__":
    with hosting(SITE, compresses=False) as server, chromium() as browser:
        stored = capture(Person(browser, routes=NO_FIREBASE), server.url)
    text = json.dumps(stored, ensure_ascii=False)
    Path(sys.argv[1], "device.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
