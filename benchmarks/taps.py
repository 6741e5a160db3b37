"""How soon the hosted site answers my own tap, and how long bots on the device leave it deaf.

The baselines are a one-line Flet app on the same runtime, and bots that do not think.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.bare_site import build_bare_site
from benchmarks.paint import MOVES, NOTE_TIMES, first_since
from benchmarks.report import row
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import Person, chromium, until
from tests.support.habits import GAME_OVER, fodinha_turn, open_table, press_first_of, with_lives
from tests.support.processes import emulator_suite
from tests.support.static_site import hosting

_SECONDS_AGAINST_BOTS = 60
# A tap reaches Python as a message to its worker, which hears it no sooner than it would a timer.
_NOTE_SILENCES = """() => {
  let last = performance.now();
  self.silences = [];
  setInterval(() => silences.push(-last + (last = performance.now())), 4);
}"""


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        with hosting(build_bare_site(folder)) as bare, emulator_suite(folder):
            line = _own_taps(Person(browser).open(bare.url), lambda me: press_first_of(me, "Tap"))
            row("My own tap to my own paint, hosted, p50", _hosted(browser), line, "ms")
            sharp, random = (_silences(browser, bot) for bot in ("Sharp bot", "Random bot"))
    for share in (0.95, 0.99):
        waits = _wait(sharp, share), _wait(random, share)
        row(f"A tap's wait to be heard, sharp bots and random, p{100 * share:.0f}", *waits, "ms")


def _hosted(browser: Browser) -> float:
    ana = Person(browser).open(EMULATORS.site)
    open_table(ana, "Ana", presses=with_lives(10))
    ana.press("Add: Steady bot")
    ana.press("I'm ready")
    return _own_taps(ana, fodinha_turn)


def _own_taps(person: Person, move: Callable[[Person], object]) -> float:
    person.page.evaluate(NOTE_TIMES)
    times = list[float]()

    def tap() -> None:
        if move(person):
            person.page.wait_for_timeout(700)
            tapped = person.page.evaluate("tapped")
            times.append(first_since(person, "changes", tapped) - tapped)

    until(lambda: len(times) == MOVES or person.can_see(GAME_OVER), tap, seconds=300)
    person.context.close()
    return median(times)


def _silences(browser: Browser, bot: str) -> list[float]:
    ana = Person(browser).open(EMULATORS.site)
    ana.type("Your name", "Ana")
    for press in ("Fodinha: Choose the bots and the rules", bot, *with_lives(10), "Play"):
        ana.press(press)
    until(lambda: bool(fodinha_turn(ana)), lambda: None)  # Once the table's code is imported.
    [python] = (each for each in ana.page.workers if each.url.endswith("/worker.js"))
    python.evaluate(_NOTE_SILENCES)
    end = time.monotonic() + _SECONDS_AGAINST_BOTS
    until(lambda: time.monotonic() > end, lambda: fodinha_turn(ana))
    silences: list[float] = python.evaluate("silences")
    ana.context.close()
    return silences


def _wait(silences: list[float], share: float) -> float:
    """What this share of taps, made at random moments, wait no longer than."""
    waits = sorted(left for each in silences for left in range(round(each)))
    return waits[int(share * len(waits))]
