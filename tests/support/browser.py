"""A person at a browser, who uses Boteco by what its controls are called."""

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
"""It shows even where cards overlap."""
_LONG_PRESS_MILLISECONDS = 900

_SCROLL_DISTANCE = """it => {
  let list = it.parentElement;
  while (list && getComputedStyle(list).overflowY !== "scroll") list = list.parentElement;
  if (!list) return 0;
  const [box, room] = [it, list].map(each => each.getBoundingClientRect());
  return box.top < room.top - 1 || box.bottom > room.bottom + 1
    ? box.top + box.height / 2 - (room.top + room.height / 2)
    : 0;
}"""

_CLICK_CENTER = """it => {
  const { x, y, width, height } = it.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2 };
  it.dispatchEvent(new MouseEvent("click", { ...at, bubbles: true }));
}"""

_WAIT_FOR_FRAMES = """async () => {
  await new Promise(done => setTimeout(done, 200));
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  return true;
}"""

# The accessibility tree says where things are, but would take a tap that Flutter's own hit test
# refuses, as on a control that overflows its parent.
_SEND_TAPS_TO_CANVAS = """addEventListener("DOMContentLoaded", () => {
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = "flt-semantics-host * { pointer-events: none !important }";
});"""

_DISABLE_TIPS_AND_AUTOPLAY = """try {
  localStorage["flutter.boteco.profile"] ??= JSON.stringify(
    JSON.stringify({ explains: false, plays_only_card: false }),
  );
} catch {}"""

_BOX_WHEN_STILL = """async (it, settling) => {
  const look = () => JSON.stringify([it.getBoundingClientRect(), it.ariaDisabled]);
  for (let seen, since; it.isConnected; await new Promise(done => setTimeout(done, 30))) {
    if (seen !== look()) [seen, since] = [look(), performance.now()];
    if (performance.now() - since > settling) return JSON.parse(seen)[0];
  }
}"""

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
    def __init__(self, browser, size=PHONE, locale="en-GB", routes=None, script=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"service_workers": "block"} | options
        self.context = browser.new_context(viewport=viewport, locale=locale, **options)
        self.requested_hosts = set()
        self.context.on("request", lambda it: self.requested_hosts.add(urlsplit(it.url).hostname))
        for pattern, handler in (routes or {}).items():
            self.context.route(pattern, handler)
        self.context.add_init_script(_SEND_TAPS_TO_CANVAS)
        self.context.add_init_script(f"{script or ''};{_DISABLE_TIPS_AND_AUTOPLAY}")
        self._has_touch = options.get("has_touch")
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)

    def open(self, url):
        self.page.goto(url)
        self.enable_semantics()
        return self

    def navigate(self, route):
        """As the browser's own buttons do, without loading the page again."""
        script = (
            "to => history.pushState(null, '', to) ?? dispatchEvent(new PopStateEvent('popstate'))"
        )
        self.page.evaluate(script, route)

    def reload(self):
        self.page.reload()
        self.enable_semantics()

    def enable_semantics(self):
        """Passing by the first page, if there is one."""
        placeholder, skip = map(self.page.locator, ("flt-semantics-placeholder", "#skip:visible"))
        placeholder.or_(skip).first.wait_for(state="attached", timeout=60_000)
        if skip.count():
            skip.click()
        placeholder.evaluate(_CLICK_CENTER, timeout=60_000)
        self.page.locator("#loading").wait_for(state="hidden", timeout=120_000)

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, exact=True, **options)

    def press(self, name):
        self._tap(self.button(name, disabled=False).first)

    def confirm(self, name):
        """The answer to a question, which may have the name of the button that asked it."""
        self.button("Cancel").wait_for(state="attached")
        self._tap(self.button(name).last)

    def toggle(self, name):
        self._tap(self.page.get_by_role("switch", name=name), at=(-30, None))

    def long_press(self, name):
        self.page.mouse.click(
            *self.locate(self.enabled_button(name).first, CARD_CORNER),
            delay=_LONG_PRESS_MILLISECONDS,
        )

    def locate(self, control, at=(None, None)):
        """A point of the control once it is at rest: its middle, or so far in from an edge."""
        for _ in range(10):  # It may be replaced by its like meanwhile.
            expect(control).to_be_attached()  # Its failure shows the whole page.
            box = control.evaluate(_BOX_WHEN_STILL, 1000 * SETTLING_SECONDS)
            if distance := control.evaluate(_SCROLL_DISTANCE):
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
            self.page.wait_for_function(_WAIT_FOR_FRAMES)
            field.fill("")
            field.fill(text)
            self.page.wait_for_function(_WAIT_FOR_FRAMES)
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
        """The table may move on between looking and tapping."""
        with suppress(Error):
            if box := control.evaluate(_BOX_WHEN_STILL, 1000 * SETTLING_SECONDS, timeout=500):
                self.tap_at(*_point_in(box, CARD_CORNER))
                return True
        return False

    def drag(self, card, target, beside=0):
        self.page.wait_for_timeout(400)
        start, end = card.first.bounding_box(), target.first.bounding_box()
        self.page.mouse.move(start["x"] + 14, start["y"] + 20)
        self.page.mouse.down()
        self.page.wait_for_timeout(
            _LONG_PRESS_MILLISECONDS
        )  # As one does, looking for where to put it.
        self.page.mouse.move(end["x"] + 20 + beside, end["y"] + 12, steps=8)
        self.page.mouse.up()

    def screenshot(self, name, after=400):
        self.page.wait_for_timeout(after)
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def close(self):
        self.context.close()


def _point_in(box, at):
    def along(start, length, inset):
        return start + (length / 2 if inset is None else inset % length)

    return along(box["x"], box["width"], at[0]), along(box["y"], box["height"], at[1])


def repeat_until(is_done, act, seconds=150):
    deadline = time.monotonic() + seconds
    while not is_done():
        assert time.monotonic() < deadline, "The game did not get there in time."
        act()
