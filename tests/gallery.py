"""scripts/gallery [SCENE ...]: every screen, in French, at three sizes, in build/gallery."""

import os
import sys
import tempfile
from pathlib import Path

from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, chromium
from tests.support.processes import ROOT
from tests.support.scenes import NAMES, tour

GALLERY = ROOT / "build" / "gallery"

if __name__ == "__main__":
    language = os.environ.get("GALLERY_LANGUAGE", "fr")
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        tour(browser, Path(scratch), language, sys.argv[1:] or NAMES) as (person, scenes),
    ):
        for scene in scenes:
            person.page.wait_for_timeout(1500)  # Fonts load, and software drawing catches up.
            for width, height in (PHONE, SIDEWAYS, DESKTOP):
                person.page.set_viewport_size({"width": width, "height": height})
                person.page.wait_for_timeout(900)
                person.page.screenshot(path=GALLERY / f"{scene}-{width}x{height}.png")
    print(f"The gallery is in {GALLERY.relative_to(ROOT)}.")
