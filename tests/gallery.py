"""scripts/gallery [SCENE ...]: every screen, in French, at five sizes, in build/gallery."""

import os
import sys
import tempfile
from pathlib import Path

from tests.support.browser import chromium
from tests.support.phone import SIZES
from tests.support.processes import ROOT
from tests.support.scenes import NAMES
from tests.support.tour import tour

GALLERY = ROOT / "build" / "gallery"


def at_rest(page):
    """A screenshot, once the cards have stopped moving."""
    last = None
    for _ in range(8):
        page.wait_for_timeout(350)
        if last == (last := page.screenshot()):
            break
    return last


if __name__ == "__main__":
    GALLERY.mkdir(parents=True, exist_ok=True)
    language = os.environ.get("GALLERY_LANGUAGE", "fr")
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        tour(browser, Path(scratch), language, sys.argv[1:] or NAMES) as (person, scenes),
    ):
        for scene in scenes:
            person.page.wait_for_timeout(800)  # Fonts load.
            for width, height in SIZES:
                person.page.set_viewport_size({"width": width, "height": height})
                (GALLERY / f"{scene}-{width}x{height}.png").write_bytes(at_rest(person.page))
    print(f"The gallery is in {GALLERY.relative_to(ROOT)}.")
