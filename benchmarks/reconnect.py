"""How soon a page plays again once a connection that was cut, or silent, comes back."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import BrowserUser, chromium
from tests.support.browser_actions import open_table, take_a_seat
from tests.support.processes import emulator_suite, play_server
from tests.support.relay import relayed_browser_for_site

OUTAGES_SECONDS = (2, 20, 70)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        with emulator_suite(folder):
            _measure(browser, "The hosted site", EMULATORS.site)
        with play_server(folder, "--data", folder) as site:
            _measure(browser, "`boteco play`", site)


def _measure(browser: Browser, name: str, site: str) -> None:
    """Times from the connection's return until Ana sees a change that Bia made meanwhile."""
    with relayed_browser_for_site(browser, site) as (rerouted, relays):
        ana = BrowserUser(rerouted).open(site)
        bia = BrowserUser(browser).open(open_table(ana, "Ana"))
        take_a_seat(bia, "Bia")
        is_ready = False
        for kind, begin in (("cut", relays.cut), ("silent", relays.stall)):
            waits = []
            for seconds in OUTAGES_SECONDS:
                begin()
                is_ready = not is_ready
                bia.press("I'm ready" if is_ready else "Wait, I'm not ready")
                ana.page.wait_for_timeout(1000 * seconds)
                relays.restore()
                started = time.perf_counter()
                while not ana.has_text("Bia, ready" if is_ready else "Bia, not ready"):
                    ana.page.wait_for_timeout(30)
                waits.append(f"{time.perf_counter() - started:.1f} s")
            print(f"| {name}, {kind} | {' | '.join(waits)} |", flush=True)
        bia.close()
