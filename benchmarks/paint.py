"""From a tap to its paint in another browser, on the embedded store.

The baseline is a Flet app whose one button changes one line of text on every page.
"""

import sys
import tempfile
from collections.abc import Callable
from itertools import cycle, permutations
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser

from benchmarks.report import row
from tests.support.browser import Person, chromium
from tests.support.habits import (
    fodinha_turn,
    open_table,
    press_first_of,
    take_a_seat,
    with_lives,
)
from tests.support.processes import free_port, is_listening, running, serving

MOVES = 40
BARE = """
import sys, flet as ft, flet_web.fastapi, uvicorn
from boteco_client.flet_shortcuts import take_shortcuts
from boteco_client.server import Server
from boteco_client.server.workarounds import draw_on_one_thread
take_shortcuts()
lines = []

def count():
    for line in lines:
        line.value += "|"
        line.update()

def main(page):
    lines.append(ft.Text("|"))
    page.add(ft.Button("Tap", on_click=count), lines[-1])

app = draw_on_one_thread(flet_web.fastapi.app(main, no_cdn=True))
Server(uvicorn.Config(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")).run()
"""
# The accessibility tree changes in the frame that paints the change.
NOTE_TIMES = """() => {
  window.changes = [];
  addEventListener("pointerup", () => (window.tapped = Date.now()), true);
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(() => changes.push(Date.now())).observe(document.body, everything);
}"""
_NOTE_MESSAGES = """
  window.arrivals = [];
  window.departures = [];
  WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => arrivals.push(Date.now()));
    }
    send(data) {
      departures.push(Date.now());
      super.send(data);
    }
  };
"""
Figures = tuple[float, float, float]


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        bare, ours = _bare(browser, Path(scratch)), _boteco(browser, Path(scratch))
    row("Tap to paint in another browser, p50", ours[0], bare[0], "ms")
    row("Of which, between the two sockets", ours[1], bare[1], "ms")
    row("Server CPU a move a page", ours[2], bare[2], "ms")


def _bare(browser: Browser, folder: Path) -> Figures:
    port = free_port()
    command = [sys.executable, "-c", BARE, str(port)]
    with running(command, folder / "bare.log", lambda: is_listening(port)) as server:
        people = [
            Person(browser, script=_NOTE_MESSAGES).open(f"http://127.0.0.1:{port}")
            for _ in range(2)
        ]
        return _measure(people, lambda one: press_first_of(one, "Tap"), psutil.Process(server.pid))


def _boteco(browser: Browser, folder: Path) -> Figures:
    with serving(folder, "--data", folder, "--pace", "0") as site:
        ana = Person(browser, script=_NOTE_MESSAGES).open(site)
        bia = Person(browser, script=_NOTE_MESSAGES).open(
            open_table(ana, "Ana", presses=with_lives(10))
        )
        take_a_seat(bia, "Bia")
        for person in (ana, bia):
            person.press("I'm ready")
        [server] = [each for each in psutil.Process().children() if str(folder) in each.cmdline()]
        return _measure([ana, bia], fodinha_turn, server)


def _measure(
    people: list[Person], move: Callable[[Person], object], server: psutil.Process
) -> Figures:
    for person in people:
        person.page.wait_for_timeout(1000)
        person.page.evaluate(NOTE_TIMES)
    turns, cpu = cycle(permutations(people)), sum(server.cpu_times()[:2])
    to_paint, on_the_server = list[float](), list[float]()
    while len(to_paint) < MOVES:
        mover, other = next(turns)
        if move(mover):
            mover.page.wait_for_timeout(700)
            tapped = mover.page.evaluate("tapped")
            sent = first_since(mover, "departures", tapped)
            arrived = first_since(other, "arrivals", sent)
            to_paint.append(first_since(other, "changes", arrived) - tapped)
            on_the_server.append(arrived - sent)
    cpu = sum(server.cpu_times()[:2]) - cpu
    for person in people:
        person.context.close()
    return median(to_paint), median(on_the_server), 1000 * cpu / MOVES / len(people)


def first_since(person: Person, times: str, since: float) -> float:
    return float(min(at for at in person.page.evaluate(times) if at >= since))
