"""Plays offline on a release's static site, and saves what the browser stored as a fixture.

It runs in the release's own checkout, after `scripts/build-web`, and needs no emulators:

    PYTHONPATH=.:scripts .venv/bin/python THIS_FILE FOLDER
"""

import gzip
import json
import re
import sys
from pathlib import Path

from tests.support.browser import CARD, BrowserUser, chromium, repeat_until
from tests.support.browser_actions import (
    GAME_OVER,
    play_fodinha_turn,
    press_first_of,
    presses_for_lives,
)
from tests.support.hosting_server import hosting_server
from tooling.shell import SITE

NO_FIREBASE = {f"http://127.0.0.1:{port}/**": lambda it: it.abort() for port in (9099, 8080, 5001)}
_BEFORE_PLAY = "Deal", re.compile(r"^Bid \d")


def capture(user, site):
    user.open(site)
    user.type("Your name", "Ana")
    user.navigate("/bots/fodinha")
    for press in ("Bots: fewer", "Bots: fewer", "Random bot", *presses_for_lives(1)):
        user.press(press)
    user.press("Play")
    repeat_until(lambda: user.has_text(GAME_OVER), lambda: play_fodinha_turn(user))
    finished = user.page.url.rpartition("/")[2]

    user.navigate("/bots/fodinha")
    user.press("Play")
    repeat_until(
        lambda: user.has_text("Your turn: play a card"),
        lambda: press_first_of(user, *_BEFORE_PLAY),
    )
    unfinished, hand = user.page.url.rpartition("/")[2], user.button(CARD).all_text_contents()
    story = {"finished": finished, "unfinished": unfinished, "hand": hand}
    return story | user.page.evaluate("testing.captureDevice()")


if __name__ == "__main__":
    with hosting_server(SITE, compresses=False) as server, chromium() as browser:
        stored = capture(BrowserUser(browser, routes=NO_FIREBASE), server.url)
    text = json.dumps(stored, ensure_ascii=False)
    Path(sys.argv[1], "device.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
