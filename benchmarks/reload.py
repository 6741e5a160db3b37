"""A reload in mid-game on the hosted site, beside the start of an empty Flet app."""

from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Page

from benchmarks import print_row
from benchmarks.hosted import (
    Testbed,
    cache_site,
    seconds_to_text,
    store_mid_game_table,
    summarize,
    uid_of,
)

RUNS = 5


def run() -> None:
    with ExitStack() as stack:
        testbed = Testbed(stack)
        bare_site = testbed.serve_bare()
        ana = stack.enter_context(testbed.open_phone(testbed.boteco, "Ana"))
        cache_site(ana, testbed.boteco.url)
        code = store_mid_game_table([uid_of(ana), "Bia", "Caio", "Duda"])
        bare = stack.enter_context(testbed.open_phone(bare_site, "Bare"))
        cache_site(bare, bare_site.url)
        ana.goto(f"{testbed.boteco.url}/t/{code}")
        seconds_to_text(ana, r"^Bid \d")
        # The two take turns, so that the machine's load falls on both. The first pair warms up.
        runs = [(*_reload(ana, ".", r"^Bid \d"), *_reload(bare, "^Tap")) for _ in range(RUNS + 1)]
    first_screen, table, empty = map(list, zip(*runs[1:], strict=True))
    for figure, seconds in (("the app's first screen", first_screen), ("my bid's buttons", table)):
        ratio = f"{median(seconds) / median(empty):.2f}"
        print_row(
            f"A reload, to {figure}", summarize(seconds, "s", 2), summarize(empty, "s", 2), ratio
        )


def _reload(page: Page, *patterns: str) -> list[float]:
    page.reload(wait_until="commit")
    seconds = [seconds_to_text(page, pattern) for pattern in patterns]
    page.wait_for_timeout(1000)  # Its animations must not slow the other page's start.
    return seconds
