"""scripts/gallery [SCENE ...]: every screen, in French, at seven sizes, in build/gallery."""

import os
import sys
import tempfile
from pathlib import Path

from tests.support.browser import chromium
from tests.support.fake_client import sizes_for
from tests.support.processes import ROOT
from tests.support.scene_tour import tour_scenes
from tests.support.scenes import NAMES

GALLERY = ROOT / "build" / "gallery"


def screenshot_when_still(page):
    """A screenshot, once the cards have stopped moving."""
    last = None
    for _ in range(8):
        page.wait_for_timeout(350)
        previous, last = last, page.screenshot()
        if last == previous:
            break
    return last


if __name__ == "__main__":
    GALLERY.mkdir(parents=True, exist_ok=True)
    language = os.environ.get("GALLERY_LANGUAGE", "fr")
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        tour_scenes(browser, Path(scratch), language, sys.argv[1:] or NAMES) as (user, scenes),
    ):
        for scene in scenes:
            user.page.wait_for_timeout(800)  # Fonts load.
            for width, height in sizes_for(scene):
                user.page.set_viewport_size({"width": width, "height": height})
                (GALLERY / f"{scene}-{width}x{height}.png").write_bytes(
                    screenshot_when_still(user.page)
                )
    print(f"The gallery is in {GALLERY.relative_to(ROOT)}.")
