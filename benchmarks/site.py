"""From an invitation to a seat and to the app, over a phone's link, beside the release."""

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

from benchmarks import release
from benchmarks.bare_site import build_bare_site
from benchmarks.report import row
from benchmarks.slow_link import slow_links
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.browser import PHONE, Person, chromium, launch_options
from tests.support.habits import open_table
from tests.support.processes import emulator_suite
from tests.support.static_site import as_sent, hosting
from tooling.shell import SITE

RUNS = 3
_TYPING_MILLISECONDS = 3000
_NOT_SENT_SO = re.compile(r"\.zip$|\.woff2$|canvaskit|heavy|dart\.js|NOTICES")
_HAS_DRAWN = """() => {
  if (!window.loading) document.querySelector("flt-semantics-placeholder")?.click();
  return Boolean(document.querySelector("flt-semantics[role=button]"));
}"""
_Figures = Iterator[tuple[str, float]]


def run() -> None:
    figures: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        sites = {"release": release.build_site(folder / "r"), "empty": build_bare_site(folder)}
        with emulator_suite(folder):
            sites["boteco"] = SITE
            for file in (file for site in sites.values() for file in site.rglob("*")):
                if file.is_file() and not _NOT_SENT_SO.search(file.name):
                    as_sent(file.read_bytes())  # Hosting compresses ahead of time.
            host = Person(browser).open(EMULATORS.site)
            path = "/t/" + open_table(host, "Ana").rpartition("/")[2]
            for attempt in range(RUNS):
                for name, site in sites.items():
                    profile = folder / f"{name}-{attempt}"
                    for figure, value in _visits(browser, site, profile, path, host):
                        figures[name, figure].append(value)
    of = {key: median(values) for key, values in figures.items()}
    row("Invitation to a usable name field", of["boteco", "field"], of["release", "first"], "s")
    print(f"| Sent before it | {of['boteco', 'before'] * 1000:.0f} kB |")
    print(f"| Sitting down, to the host seeing it | {of['boteco', 'seen']:.2f} s |")
    for baseline in ("release", "empty"):
        for figure, unit in (("weight", "MB"), ("first", "s"), ("later", "s")):
            row(
                f"{figure}, beside the {baseline}", of["boteco", figure], of[baseline, figure], unit
            )


def _visits(browser: Browser, site: Path, profile: Path, path: str, host: Person) -> _Figures:
    """A first visit, and another in the same browser after it has been closed."""
    with hosting(site) as server, slow_links(server.server_port, 5001, 8080, 9099) as links:
        options = launch_options(links) | {"viewport": {"width": PHONE[0], "height": PHONE[1]}}
        for visit in ("first", "later"):
            launched = browser.browser_type.launch_persistent_context(profile, **options)
            with closing(launched):
                page = launched.new_page()
                page.wait_for_timeout(1500)
                started = time.perf_counter()
                page.goto(server.url + path, wait_until="commit")
                if site == SITE and visit == "first":
                    yield from _sit_down(page, server, started, host, profile.name)
                _wait_for_the_app(page)
                yield visit, time.perf_counter() - started
                page.wait_for_timeout(6000)  # What loads afterwards counts towards the weight.
                if visit == "first":
                    yield "weight", _megabytes(server)


def _sit_down(page: Page, server: Any, started: float, host: Person, name: str) -> _Figures:
    page.get_by_label("Your name").fill(name)
    yield "field", time.perf_counter() - started
    yield "before", _megabytes(server)
    page.wait_for_timeout(_TYPING_MILLISECONDS)
    tapped = time.perf_counter()
    page.keyboard.press("Enter")
    while not host.can_see(f"{name}, "):
        page.wait_for_timeout(20)
    yield "seen", time.perf_counter() - tapped


def _wait_for_the_app(page: Page) -> None:
    """Until it has drawn a button, and nothing covers that."""
    while not page.evaluate(_HAS_DRAWN):
        page.wait_for_timeout(50)


def _megabytes(server: Any) -> float:
    return sum(size for _, size in server.sent) / 1e6
