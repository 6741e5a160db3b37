"""The time and bytes from an invitation to the running app, over a phone's connection."""

import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks import print_row
from benchmarks.slow_network import slow_relays
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import HELPERS, PHONE, BrowserUser, chromium, launch_options
from tests.support.browser_actions import open_table
from tests.support.hosting_server import compress, hosting_server
from tests.support.processes import emulator_suite
from tooling.shell import SITE

RUNS = 3
_TYPING_MILLISECONDS = 3000
_NOT_WORTH_COMPRESSING = re.compile(r"\.woff2$|canvaskit|heavy|dart\.js|NOTICES")
_Samples = Iterator[tuple[str, str, float]]
"""Each is the name of a figure, its unit and a value."""


def run() -> None:
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        emulator_suite(Path(scratch)),
    ):
        for file in SITE.rglob("*"):
            if file.is_file() and not _NOT_WORTH_COMPRESSING.search(file.name):
                compress(file.read_bytes())  # Firebase Hosting compresses ahead of time too.
        host = BrowserUser(browser).open(EMULATORS.site)
        path = "/t/" + open_table(host, "Ana").rpartition("/")[2]
        for number in range(RUNS):
            profile = Path(scratch, f"guest-{number}")
            for figure, unit, value in _visit_twice(browser, profile, path, host):
                samples[figure, unit].append(value)
    for (figure, unit), values in samples.items():
        print_row(figure, f"{median(values):.{4 if unit == 'MB' else 3}g} {unit}")


def _visit_twice(browser: Browser, profile: Path, path: str, host: BrowserUser) -> _Samples:
    """Makes a first visit, then closes the browser and makes another."""
    with (
        hosting_server(SITE) as server,
        slow_relays(server.server_port, 5001, 8080, 9099) as relays,
    ):
        options = launch_options(relays) | {"viewport": {"width": PHONE[0], "height": PHONE[1]}}
        for visit in ("first", "later"):
            context = browser.browser_type.launch_persistent_context(profile, **options)
            with closing(context):
                context.add_init_script(HELPERS)
                page = context.new_page()
                page.wait_for_timeout(1500)  # Chromium's own start-up is not counted.
                started = time.perf_counter()
                page.goto(server.url + path, wait_until="commit")
                if visit == "first":
                    yield from _take_a_seat(page, server, started, host, profile.name)
                while not page.evaluate("testing.hasDrawnButton()"):
                    page.wait_for_timeout(50)
                yield (
                    f"A {visit} visit, to the app's first button",
                    "s",
                    time.perf_counter() - started,
                )
                page.wait_for_timeout(6000)  # What loads afterwards counts towards the size.
                if visit == "first":
                    yield "All that a first visit downloads", "MB", _bytes_sent(server) / 1e6


def _take_a_seat(page: Page, server: Any, started: float, host: BrowserUser, name: str) -> _Samples:
    page.get_by_label("Your name").fill(name)
    yield "An invitation to a usable name field", "s", time.perf_counter() - started
    yield "Downloaded by then", "kB", _bytes_sent(server) / 1e3
    page.wait_for_timeout(_TYPING_MILLISECONDS)
    tapped = time.perf_counter()
    page.keyboard.press("Enter")
    while not host.has_text(f"{name}, "):
        page.wait_for_timeout(20)
    yield "Taking a seat, to the host seeing it", "s", time.perf_counter() - tapped


def _bytes_sent(server: Any) -> int:
    return sum(size for _, size in server.sent)
