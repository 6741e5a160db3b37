"""What the benchmarks of a returning player share: servers, phones on a slow link, and tables."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.slow_network import slow_relays
from boteco.core.codes import new_code
from boteco.core.models import Json
from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco.tables import repository
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.state.retry import with_id
from tests.support.browser import HELPERS, PHONE, BrowserUser, chromium, launch_options
from tests.support.hosting_server import hosting_server
from tests.support.processes import emulator_suite, function_server
from tests.support.stacked import operator
from tests.support.tables import TableFixture, load_table
from tooling import site
from tooling.shell import ROOT, SITE

_FUNCTION_PORT = 5001


@dataclass(frozen=True)
class Site:
    url: str
    function_port: int


class Testbed:
    """A returning player's files are cached, so only Firebase is behind the slow link."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(emulator_suite(self._folder))
        os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATORS.firestore_host
        self._browser: Browser = stack.enter_context(chromium())
        self.boteco = self._serve(SITE, ROOT / "functions")

    def serve_bare(self) -> Site:
        site.build(self._folder / "bare", ROOT / "benchmarks" / "bare_app.py")
        return self._serve(self._folder / "bare", ROOT / "benchmarks" / "bare_function")

    def open_user(self, served: Site, path: str, name: str) -> BrowserUser:
        """Opens the app in a browser of its own, which stays open."""
        options = self._stack.enter_context(_slow_link(served))
        browser = self._stack.enter_context(closing(self._browser.browser_type.launch(**options)))
        return BrowserUser(browser, script=f"testing.storeName('{name}')").open(served.url + path)

    @contextmanager
    def open_phone(self, served: Site, name: str) -> Iterator[Page]:
        """Yields a blank page, in a browser that keeps this person's data when it is closed."""
        size = {"viewport": {"width": PHONE[0], "height": PHONE[1]}}
        launch = self._browser.browser_type.launch_persistent_context
        with (
            _slow_link(served) as options,
            closing(launch(self._folder / name, **options, **size)) as context,
        ):
            context.add_init_script(f"{HELPERS}; testing.storeName('{name}')")
            context.set_default_timeout(60_000)
            yield context.pages[0]

    def _serve(self, folder: Path, function: Path) -> Site:
        """The function runs as it does when deployed, without the Firebase CLI's proxy."""
        server = self._stack.enter_context(hosting_server(folder, compresses=False))
        url, _ = self._stack.enter_context(function_server(self._folder, source=function))
        return Site(server.url, int(url.rpartition(":")[2]))


@contextmanager
def _slow_link(served: Site) -> Iterator[Json]:
    """Yields the options that launch a browser behind a connection of its own."""
    with slow_relays(served.function_port, 8080, 9099) as (function, *others):
        yield launch_options([function._replace(target_port=_FUNCTION_PORT), *others])


def cache_site(page: Page, url: str) -> None:
    """Makes a first visit, which lasts until the service worker has the whole site."""
    page.goto(url)
    page.locator("#loading").wait_for(state="detached")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def uid_of(page: Page) -> str:
    return str(page.wait_for_function("() => testing.uid()").json_value())


def seconds_to_text(page: Page, pattern: str) -> float:
    """Returns the time from the start of the page's loading until the app shows this."""
    shown_at = page.evaluate("(it) => testing.timeOfText(it)", pattern)
    return float(shown_at - page.evaluate("performance.timeOrigin")) / 1000


def summarize(values: list[float], unit: str, digits: int) -> str:
    low, middle, high = (f"{pick(values):.{digits}f}" for pick in (min, median, max))
    return f"{middle} {unit} ({low} to {high})"


def send(uid: str, op: str, **fields: object) -> Json:
    return TableService(FirestoreStore(operator())).handle(uid, with_id({"op": op} | fields))


def store_mid_game_table(uids: list[str]) -> str:
    """Stores a Fodinha table at the first player's bid in a round of six cards."""
    fixture = TableFixture(Random(0))
    fixture.now = datetime.now(UTC)
    fixture.open(*uids, seats=len(uids), options={"lives": 10})
    wanted = {"hand_size": 6, "phase": "bid", "turn": [0]}
    while not wanted.items() <= fixture.table["public"].items():
        fixture.step()
    table = load_table(fixture.store, fixture.code)
    table = replace(table, code=new_code(Random()), creation_receipts=())
    FirestoreStore(operator()).commit(repository.creation_writes(table))
    return table.code
