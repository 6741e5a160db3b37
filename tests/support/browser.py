"""A person at a browser, who uses Boteco by what its controls are called."""

import os
import re
import shutil
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.processes import ROOT

PHONE, SIDEWAYS, DESKTOP = (360, 740), (740, 360), (1280, 800)
SCREENSHOTS = ROOT / "build" / "screenshots"
CARD = re.compile(r"^(\w+ of (diamonds|spades|hearts|clubs)(, manilha)?|joker|Your card, unseen)$")

_SCROLL_TO = """it => {
  const before = it.getBoundingClientRect().top;
  it.scrollIntoView({ block: "nearest" });
  return it.getBoundingClientRect().top !== before;
}"""

_A_FEW_FRAMES = """async () => {
  await new Promise(done => setTimeout(done, 200));
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""

expect.set_options(timeout=20_000)


def launch_options():
    path = os.environ.get("BOTECO_CHROMIUM") or shutil.which("chromium")
    assert path, "Chromium is missing: run scripts/setup."
    # No name resolves, so nothing leaves this machine.
    quiet = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    return {"executable_path": path, "args": quiet}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        yield browser
        browser.close()


class Person:
    def __init__(self, browser, size=PHONE, locale="en-GB", routes=None, script=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, locale=locale, **options)
        for pattern, handler in (routes or {}).items():
            self.context.route(pattern, handler)
        if script:
            self.context.add_init_script(script)
        self._has_touch = options.get("has_touch")
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)

    def open(self, url):
        self.page.goto(url)
        self.wake_semantics()
        return self

    def go(self, route):
        """As the browser's own buttons do, without loading the page again."""
        script = (
            "to => history.pushState(null, '', to) ?? dispatchEvent(new PopStateEvent('popstate'))"
        )
        self.page.evaluate(script, route)

    def reload(self):
        self.page.reload()
        self.wake_semantics()

    def wake_semantics(self):
        placeholder = self.page.locator("flt-semantics-placeholder")
        placeholder.dispatch_event("click", timeout=120_000)
        self.page.locator("#loading").wait_for(state="detached", timeout=120_000)

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, exact=True, **options)

    def press(self, name):
        self._tap(self._in_reach(self.button(name, disabled=False).first))

    def switch(self, name):
        self._tap(self._in_reach(self.page.get_by_role("switch", name=name)))

    def _in_reach(self, control):
        """Flutter scrolls its canvas a moment after the browser scrolls the accessibility tree."""
        expect(control).to_be_attached()  # Its failure shows the whole page.
        if control.evaluate(_SCROLL_TO):
            self.page.wait_for_timeout(800)
        return control

    def _tap(self, control, **options):
        (control.tap if self._has_touch else control.click)(**options)

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        self._tap(self._in_reach(field))
        # Flutter listens only from some frame after the focus, and wipes what was typed before.
        for _ in range(4):
            self.page.evaluate(_A_FEW_FRAMES)
            field.fill("")
            field.fill(text)
            self.page.evaluate(_A_FEW_FRAMES)
            if field.input_value() == text:
                return
        raise AssertionError(f"The field {label} would not take its text.")

    def text(self, words):
        labelled = self.page.get_by_label(words)
        return self.page.locator("flt-semantics-host").get_by_text(words).or_(labelled).first

    def sees(self, words):
        expect(self.text(words)).to_be_attached()

    def everything(self):
        return self.page.locator("flt-semantics-host").aria_snapshot()

    def can_see(self, words):
        return self.text(words).count() > 0

    def offered(self, name):
        return self.button(name, disabled=False)

    def try_pressing(self, control):
        """The table may move on between looking and tapping."""
        with suppress(Error):
            # Near its corner, which shows even where cards overlap.
            self._tap(control, position={"x": 14, "y": 20}, timeout=1500, force=True)
            return True
        return False

    def drag(self, card, target, above=0):
        self.page.wait_for_timeout(400)
        start, end = card.first.bounding_box(), target.first.bounding_box()
        self.page.mouse.move(start["x"] + 14, start["y"] + 20)
        self.page.mouse.down()
        self.page.mouse.move(end["x"] + 20, end["y"] + 12 - above, steps=8)
        self.page.mouse.up()

    def screenshot(self, name, after=400):
        self.page.wait_for_timeout(after)
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def close(self):
        self.context.close()


def until(is_done, act, seconds=150):
    deadline = time.monotonic() + seconds
    while not is_done():
        assert time.monotonic() < deadline, "The game did not get there in time."
        act()
