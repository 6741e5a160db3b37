"""From a tap in one browser to the change in another's page, on the embedded store."""

import statistics
import tempfile
from pathlib import Path

import psutil

from tests.support.browser import Person, chromium
from tests.support.habits import fodinha_turn, open_table, take_a_seat
from tests.support.processes import serving

MOVES = 30
# The accessibility tree changes in the frame that paints the change.
_NOTE_TIMES = """() => {
  window.changes = [];
  addEventListener("pointerup", () => (window.tapped = Date.now()), true);
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(() => changes.push(Date.now())).observe(document.body, everything);
}"""


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        with serving(folder, "--data", folder, "--pace", "0") as site:
            ana = Person(browser).open(site)
            bia = Person(browser).open(open_table(ana, "Ana", presses=["Lives: more"] * 5))
            take_a_seat(bia, "Bia")
            for person in (ana, bia):
                person.press("I'm ready")
                person.page.evaluate(_NOTE_TIMES)
            [server] = [p for p in psutil.Process().children() if scratch in p.cmdline()]
            cpu, delays = sum(server.cpu_times()[:2]), list[float]()
            for mover, other in [(ana, bia), (bia, ana)] * MOVES * 2:
                if len(delays) < MOVES and fodinha_turn(mover):
                    mover.page.wait_for_timeout(900)
                    tapped = mover.page.evaluate("tapped")
                    delays += [at - tapped for at in other.page.evaluate("changes") if at > tapped][
                        :1
                    ]
            cpu = sum(server.cpu_times()[:2]) - cpu
    print(f"| Tap to paint in another browser, p50 | {statistics.median(delays):.0f} ms |")
    print(f"| Server CPU a move a page | {1000 * cpu / len(delays) / 2:.1f} ms |")
