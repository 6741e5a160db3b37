"""scripts/other-browsers [NAME ...]: from an invitation to a game's end, then one on the device.

Playwright cannot drive Debian's builds. So a script in the page says where the buttons are, and
xdotool clicks them.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco_client.state.retry import with_id
from tests.support.browser import CARD, HELPERS, SCREENSHOTS, repeat_until
from tests.support.browser_actions import GAME_OVER
from tests.support.hosting_server import hosting_server
from tests.support.processes import emulator_suite, kill_with_children
from tests.support.stacked import operator
from tooling.shell import SITE

MOVE = re.compile(rf"^Deal$|^Bid \d|{CARD.pattern}")


def command_for(browser, folder):
    if browser == "firefox":
        return ["firefox-esr", "--profile", folder, "--kiosk", "--width", "500", "--height", "760"]
    return [next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))]


class Visitor:
    def __init__(self, server, browser):
        self._server, self._browser = server, browser

    @property
    def seen(self):
        asked = (path.partition("?") for path, _ in reversed(self._server.sent))
        said = (json.loads(unquote(query)) for path, _, query in asked if path == "/seen.json")
        return next(said, {"text": "", "places": []})

    def has_text(self, words):
        return re.search(words, self.seen["text"])

    def tap(self, name):
        subprocess.run(
            ["xdotool", "mousemove", "200", "300", "mousemove", "200", "301"], check=True
        )
        time.sleep(1)
        places = [at for each, *at in self.seen["places"] if re.search(name, each) and all(at)]
        for x, y in places[:1]:
            subprocess.run(
                ["xdotool", "mousemove", f"{x:.0f}", f"{y:.0f}", "click", "1"], check=True
            )

    def wait_for(self, words):
        repeat_until(lambda: self.has_text(words), lambda: time.sleep(0.3))

    def tap_until(self, name, words):
        repeat_until(lambda: self.has_text(words), lambda: self.tap(name))

    def screenshot(self, name):
        time.sleep(1)
        file = SCREENSHOTS / "other-browsers" / f"{self._browser}-{name}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["import", "-window", "root", file], check=True)


def play(bia, ana):
    bia.wait_for("Ana invites you to Fodinha")
    fit = "search --onlyvisible --class MiniBrowser windowsize %@ 500 760"
    subprocess.run(["xdotool", *fit.split()], check=False)  # Firefox fits by itself.
    time.sleep(3)
    bia.screenshot("1-invitation")
    bia.tap_until("^Take a seat", "You have a seat|no bid yet")
    bia.wait_for("no bid yet")
    ana("leave")  # A bot plays for her.
    bia.tap_until("^Deal$", "How many tricks")
    bia.screenshot("2-table")
    bia.tap_until(MOVE, GAME_OVER)
    bia.screenshot("3-result")
    bia.tap_until("^Home$", "Nobody can peek")
    bia.tap_until("^Fodinha: Against bots", "Zeca")
    bia.tap_until(MOVE, "Your turn: play a card")
    bia.screenshot("4-on-the-device")


def visit(browser, site, folder):
    service, table = TableService(FirestoreStore(operator())), {}

    def ana(op, **fields):
        return service.handle(f"ana-{browser}", with_id({"op": op} | table | fields))

    table |= ana("create", game="fodinha", name="Ana", seats=2, options={"lives": 1})
    with hosting_server(site, compresses=False) as server:
        command = [*command_for(browser, folder), f"{server.url}/t/{table['table']}"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        window = subprocess.Popen(command, env=os.environ | {"HOME": folder}, **quiet)
        bia = Visitor(server, browser)
        try:
            play(bia, ana)
        finally:
            bia.screenshot("5-last")
            kill_with_children(window)
    print(f"{browser} played. See {SCREENSHOTS / 'other-browsers'}.")


if __name__ == "__main__":
    os.environ["FIRESTORE_EMULATOR_HOST"] = "127.0.0.1:8080"
    with tempfile.TemporaryDirectory() as scratch, emulator_suite(Path(scratch)):
        site = shutil.copytree(SITE, Path(scratch, "site"))
        script = f"{HELPERS}; testing.sendTapsToCanvas(); testing.reportScreen()"
        (site / "report.js").write_text(script)
        with (site / "index.html").open("a") as page:
            page.write('<script src="/report.js"></script>')
        for name in sys.argv[1:] or ("firefox", "webkit"):
            visit(name, site, tempfile.mkdtemp(dir=scratch))
