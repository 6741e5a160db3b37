"""How soon a page plays again after its TCP connection is cut in the middle of a trick."""

import re
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.browser import CARD, Person, chromium, until
from tests.support.habits import press_first_of
from tests.support.link import Link
from tests.support.processes import serving

OUTAGES_SECONDS = (1, 5, 20)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        with serving(folder, "--data", folder, "--pace", "0") as site, closing(Link(site)) as link:
            ana = Person(browser).open(link.url)
            ana.type("Your name", "Ana")
            ana.press("Fodinha: Against bots")
            until(ana.offered(CARD).count, lambda: press_first_of(ana, "Deal", re.compile("^Bid")))
            for outage in OUTAGES_SECONDS:
                link.cut()
                ana.page.wait_for_timeout(1000 * outage)
                link.is_up, started = True, time.perf_counter()
                ana.page.locator("#banner").wait_for(state="hidden", timeout=60_000)
                # Only an answer from the server proves that the page is alive again.
                until(lambda: ana.can_see("House rules"), lambda: press_first_of(ana, "Rules"))
                print(f"| Cut for {outage} s | back in {time.perf_counter() - started:.2f} s |")
                ana.press("Close")
                ana.offered(CARD).first.wait_for()
