"""Uses a release in Chromium, and keeps what it left in the browser's storage as a fixture.

It runs on the release's own code and test helpers:

    PYTHONPATH=RELEASE:RELEASE/functions:RELEASE/client .venv/bin/python \
        tests/released/capture_browser.py tests/released/browser/COMMIT.json
"""

import json
import sys
import tempfile
from pathlib import Path

from boteco.core.formats import FORMAT
from tests.support.browser import BrowserUser, chromium
from tests.support.processes import play_server

SIZE = (500, 2000)  # Nothing needs scrolling.
PASTED = {
    "info": {"nom": "Colado", "description": "Do grupo"},
    "cards": [{"type": "role", "content": "{j1} é rei", "count": 2, "skipTurn": 0}],
}
KEYS = ("boteco.profile", "boteco.decks", "boteco.manuscript")


def write_deck(ana, name, *texts):
    ana.press("Write a deck")
    ana.type("Deck name", name)
    for number, text in enumerate(texts, 1):
        if number > 1:
            ana.press("Add a card")
            ana.expect_text(f"Card {number} of {number}")
        ana.type("Card text", text)


def fill_storage(ana, site):
    ana.open(f"{site}/settings")
    ana.toggle("Four-colour suits")
    ana.toggle("Sound")
    ana.page.wait_for_timeout(1000)
    ana.open(site)
    ana.type("Your name", "Ana")
    ana.page.wait_for_timeout(1000)
    ana.press("Rôti: With friends")
    ana.type("Table name (optional)", "Sexta")
    ana.toggle("Alcohol-free")
    write_deck(ana, "Quinta", "Um brinde 🍺", "<b>{j2}</b> canta")
    ana.press("Save and use")
    ana.press("Paste a deck")
    ana.type("The deck's text", json.dumps(PASTED, ensure_ascii=False))
    ana.press("Use this deck")
    ana.expect_text("Do grupo")
    if FORMAT > 1:  # The first release kept no draft.
        ana.press("Quinta")
        ana.press("Edit this deck")
        ana.press("Add a card")
        ana.expect_text("Card 2 of 3")
        ana.type("Card text", "Pela met")
    ana.page.wait_for_timeout(1000)


def main(file):
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        play_server(Path(scratch), "--data", scratch) as site,
    ):
        fill_storage(ana := BrowserUser(browser, SIZE), site)
        stored = ana.page.evaluate("({ ...localStorage })")
        ana.close()
    fixture = {key: json.loads(text) for key in KEYS if (text := stored.get(f"flutter.{key}"))}
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(fixture, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
