"""Requests that a browser makes for each command, counted on the wire."""

import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks import release
from benchmarks.report import row
from tests.support.browser import chromium
from tests.support.link import Link
from tests.support.processes import ROOT, function_server

COMMANDS = 5
_SECONDS_A_MOVE = 6
_CALL = """url => fetch(url, {
  method: "POST", headers: { "Content-Type": "application/json" }, body: '{"data": {}}'
}).then(reply => reply.json())"""


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ours, released = (_count(folder, root) for root in (ROOT, release.check_out(folder / "r")))
    row("Round trips a command after the first, beside the release", ours, released, "")


def _count(folder: Path, root: Path) -> float:
    with (
        function_server(folder, source=root / "functions") as (url, _),
        closing(Link(url)) as link,
        chromium() as browser,
    ):
        page = browser.new_page()
        page.goto(url)  # Any page of another origin than the link's.
        page.evaluate(_CALL, link.url)
        link.heard.clear()
        for _ in range(COMMANDS):
            page.wait_for_timeout(1000 * _SECONDS_A_MOVE)
            page.evaluate(_CALL, link.url)
        return sum(data.startswith((b"POST ", b"OPTIONS ")) for data in link.heard) / COMMANDS
