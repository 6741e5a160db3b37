"""The static site's weight and start-up, beside an empty Flet app built the same way."""

import gzip
import shutil
import statistics
import tempfile
import time
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.report import row
from tests.support.browser import launch_options
from tests.support.processes import emulator_suite
from tooling import build_web

RUNS = 3
EMPTY_APP = """
import boteco_js, flet as ft
def main(page):
    page.add(ft.Text("Hello"))
    boteco_js.painted()
ft.run(main)
"""


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "main.py").write_text(EMPTY_APP)
        build_web.build(folder / "empty", folder / "main.py")
        build_web.build(folder / "boteco")
        with emulator_suite(folder), sync_playwright() as playwright:
            seconds: dict[tuple[str, str], list[float]] = {}
            weight = {}
            for attempt in range(RUNS):
                for name in ("empty", "boteco"):
                    _publish(folder / name)
                    profile = folder / f"{name}-{attempt}"
                    browser = playwright.chromium.launch_persistent_context(
                        profile, **launch_options()
                    )
                    for visit in ("cold", "cached"):
                        took, paths = _visit(browser)
                        seconds.setdefault((name, visit), []).append(took)
                        weight[name] = (
                            sum(_compressed(folder / name / path) for path in paths) / 1e6
                        )
                    browser.close()
    row("Static site, first load, gzip", weight["boteco"], weight["empty"], "MB")
    for visit in ("cold", "cached"):
        ours, empty = (statistics.median(seconds[name, visit]) for name in ("boteco", "empty"))
        row(f"Time to the home screen, {visit}", ours, empty, "s")


def _publish(site: Path) -> None:
    shutil.rmtree(build_web.SITE)
    shutil.copytree(site, build_web.SITE)


def _visit(browser: BrowserContext) -> tuple[float, set[str]]:
    paths: set[str] = set()
    page = browser.new_page()
    page.on(
        "request", lambda request: paths.add(urlsplit(request.url).path.lstrip("/") or "index.html")
    )
    started = time.perf_counter()
    page.goto("http://127.0.0.1:5000", wait_until="commit")
    page.locator("#loading").wait_for(state="attached")
    page.wait_for_function("() => !document.getElementById('loading')", timeout=120_000)
    took = time.perf_counter() - started
    page.wait_for_timeout(2000)  # What loads after the home screen counts towards the weight.
    page.close()
    return took, paths


@cache
def _compressed(file: Path) -> int:
    return len(gzip.compress(file.read_bytes())) if file.is_file() else 0
