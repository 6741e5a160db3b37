"""A user at a browser, who finds Boteco's controls by their accessible names."""

import os
import re
import shutil
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect, sync_playwright

from boteco_client.ui.widgets.taps import SETTLING_SECONDS
from tests.support.processes import ROOT

PHONE, SIDEWAYS, DESKTOP = (375, 553), (740, 360), (1280, 800)
SCREENSHOTS = ROOT / "build" / "screenshots"
CARD = re.compile(r"^(\w+ of (diamonds|spades|hearts|clubs)(, manilha)?|joker|Your card, unseen)$")
CARD_CORNER = (14, 20)
"""This point of a card is visible even where cards overlap."""
HELPERS = (ROOT / "client" / "web" / "tests" / "browser" / "helpers.js").read_text()
"""It defines `testing` in a page."""
_LONG_PRESS_MILLISECONDS = 900
_BOX_WHEN_STILL = f"(it) => testing.boxWhenStill(it, {1000 * SETTLING_SECONDS})"


expect.set_options(timeout=20_000)


def launch_options(relays=()):
    path = os.environ.get("BOTECO_CHROMIUM") or shutil.which("chromium")
    assert path, "Chromium is missing: run scripts/setup."
    # No name resolves, so nothing leaves this machine.
    rules = [
        f"MAP 127.0.0.1:{relay.target_port} {relay.url.removeprefix('http://')}" for relay in relays
    ]
    rules += ["MAP 127.0.0.1 127.0.0.1", "MAP * ~NOTFOUND"]
    quiet = ["--disable-quic", f"--host-resolver-rules={', '.join(rules)}"]
    # With no GPU, compositing on an imitation of one costs more than the drawing.
    return {"executable_path": path, "args": [*quiet, "--disable-gpu-compositing"]}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        yield browser
        browser.close()


class BrowserUser:
    def __init__(self, browser, size=PHONE, locale="en-GB", routes=None, script="", **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"service_workers": "block"} | options
        self.context = browser.new_context(viewport=viewport, locale=locale, **options)
        self.requested_hosts = set()
        self.context.on("request", lambda it: self.requested_hosts.add(urlsplit(it.url).hostname))
        for pattern, handler in (routes or {}).items():
            self.context.route(pattern, handler)
        send_taps = "addEventListener('DOMContentLoaded', testing.sendTapsToCanvas)"
        scripts = (HELPERS, send_taps, script, "testing.disableTipsAndAutoplay()")
        self.context.add_init_script(";\n".join(scripts))
        self._has_touch = options.get("has_touch")
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)

    def open(self, url):
        self.page.goto(url)
        self.enable_semantics()
        return self

    def navigate(self, route):
        """Changes the address without loading the page again, as Back and Forward do."""
        self.page.evaluate("(route) => testing.navigate(route)", route)

    def reload(self):
        self.page.reload()
        self.enable_semantics()

    def enable_semantics(self):
        """Turns the accessibility tree on, after skipping the landing page if there is one."""
        placeholder, skip = map(self.page.locator, ("flt-semantics-placeholder", "#skip:visible"))
        placeholder.or_(skip).first.wait_for(state="attached", timeout=60_000)
        if skip.count():
            skip.click()
        placeholder.evaluate("(it) => testing.clickCenter(it)", timeout=60_000)
        self.page.locator("#loading").wait_for(state="hidden", timeout=120_000)

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, exact=True, **options)

    def press(self, name):
        self._tap(self.button(name, disabled=False).first)

    def confirm(self, name):
        """Answers a dialog, whose button may have the same name as the one that opened it."""
        dialog = self.page.get_by_role("group").filter(has=self.button("Cancel")).last
        self._tap(dialog.get_by_role("button", name=name, exact=True))

    def toggle(self, name):
        self._tap(self.page.get_by_role("switch", name=name), at=(-30, None))

    def long_press(self, name):
        self.page.mouse.click(
            *self.locate(self.enabled_button(name).first, CARD_CORNER),
            delay=_LONG_PRESS_MILLISECONDS,
        )

    def locate(self, control, at=(None, None)):
        """Returns a point of the control once it is still: its middle, or `at` from its edges."""
        for _ in range(10):  # An equal control may replace it meanwhile.
            expect(control).to_be_attached()  # Its failure shows the whole page.
            box = control.evaluate(_BOX_WHEN_STILL)
            if distance := control.evaluate("(it) => testing.scrollDistance(it)"):
                self.page.mouse.move(4, self.page.viewport_size["height"] / 2)
                self.page.mouse.wheel(0, distance)
                self.page.wait_for_timeout(300)
            elif box:
                return _point_in(box, at)
        raise AssertionError(f"{control} never came to rest in sight.")

    def tap_at(self, x, y):
        (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(x, y)

    def _tap(self, control, at=(None, None)):
        self.tap_at(*self.locate(control, at))

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        self._tap(field)
        # Flutter listens only from some frame after the focus, and wipes what was typed before.
        for _ in range(4):
            self.page.evaluate("testing.waitForFrames()")
            field.fill("")
            field.fill(text)
            self.page.evaluate("testing.waitForFrames()")
            if field.input_value() == text:
                return
        raise AssertionError(f"The field {label} would not take its text.")

    def text(self, words):
        labelled = self.page.get_by_label(words)
        return self.page.locator("flt-semantics-host").get_by_text(words).or_(labelled).first

    def expect_text(self, words):
        expect(self.text(words)).to_be_attached()

    def accessibility_tree(self):
        return self.page.locator("flt-semantics-host").aria_snapshot()

    def has_text(self, words):
        return self.text(words).count() > 0

    def enabled_button(self, name):
        return self.button(name, disabled=False)

    def try_press(self, control):
        """Returns whether it tapped, as the control may be gone by the time it is still."""
        with suppress(Error):
            if box := control.evaluate(_BOX_WHEN_STILL, timeout=500):
                self.tap_at(*_point_in(box, CARD_CORNER))
                return True
        return False

    def drag(self, card, target):
        self.page.mouse.move(*self.locate(card.first, CARD_CORNER))
        end = target.first.bounding_box()
        self.page.mouse.down()
        # A player holds the card while looking for where to put it.
        self.page.wait_for_timeout(_LONG_PRESS_MILLISECONDS)
        self.page.mouse.move(end["x"] + 20, end["y"] + 12, steps=8)
        self.page.mouse.up()

    def screenshot(self, name, after=400):
        """Takes one only if BOTECO_SCREENSHOTS is set, as no test depends on it."""
        if os.environ.get("BOTECO_SCREENSHOTS"):
            self.page.wait_for_timeout(after)
            self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def close(self):
        self.context.close()


def python_worker(page):
    """Returns the worker in which the hosted site runs Python."""
    [worker] = [each for each in page.workers if each.url.endswith("worker.js")]
    return worker


def _point_in(box, at):
    def along(start, length, inset):
        return start + (length / 2 if inset is None else inset % length)

    return along(box["x"], box["width"], at[0]), along(box["y"], box["height"], at[1])


def repeat_until(is_done, act, seconds=150):
    deadline = time.monotonic() + seconds
    while not is_done():
        assert time.monotonic() < deadline, "The game did not get there in time."
        act()
