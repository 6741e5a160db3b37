"""The time from a tap to its paint in another browser, under `boteco play`."""

import tempfile
from itertools import cycle, permutations
from pathlib import Path
from statistics import median

import psutil

from benchmarks import print_row
from tests.support.browser import BrowserUser, chromium
from tests.support.browser_actions import (
    open_table,
    play_fodinha_turn,
    presses_for_lives,
    take_a_seat,
)
from tests.support.processes import play_server

MOVES = 40


def run() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        play_server(Path(scratch), "--data", scratch, "--pace", "0") as site,
    ):
        ana = BrowserUser(browser, script="testing.recordMessageTimes()").open(site)
        link = open_table(ana, "Ana", presses=presses_for_lives(10))
        bia = BrowserUser(browser, script="testing.recordMessageTimes()").open(link)
        take_a_seat(bia, "Bia")
        for user in (ana, bia):
            user.press("I'm ready")
        [server] = [child for child in psutil.Process().children() if scratch in child.cmdline()]
        _measure([ana, bia], server)


def _measure(people: list[BrowserUser], server: psutil.Process) -> None:
    for user in people:
        user.page.wait_for_timeout(1000)
        user.page.evaluate("testing.recordTapAndPaintTimes()")
    pairs, cpu_before = cycle(permutations(people)), _cpu_seconds(server)
    to_paint, on_server = list[float](), list[float]()
    while len(to_paint) < MOVES:
        mover, other = next(pairs)
        if play_fodinha_turn(mover):
            mover.page.wait_for_timeout(700)
            tapped_at = mover.page.evaluate("testing.tappedAt")
            sent_at = _first_since(mover, "sent", tapped_at)
            received_at = _first_since(other, "received", sent_at)
            to_paint.append(_first_since(other, "paints", received_at) - tapped_at)
            on_server.append(received_at - sent_at)
    cpu = 1000 * (_cpu_seconds(server) - cpu_before) / MOVES / len(people)
    for user in people:
        user.close()
    print_row("A tap to its paint in the other browser", f"{median(to_paint):.0f} ms")
    print_row("Of which, from one browser's socket to the other's", f"{median(on_server):.0f} ms")
    print_row("Server CPU for each move and browser, mean", f"{cpu:.1f} ms")


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _first_since(user: BrowserUser, variable: str, since: float) -> float:
    return float(min(at for at in user.page.evaluate(f"testing.{variable}") if at >= since))
