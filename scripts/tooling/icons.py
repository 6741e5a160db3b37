"""Draws the icons and the invitation's picture. From `scripts`: `python -m tooling.icons`."""

import math
import sys
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from boteco_client.ui.games import emblem_for
from boteco_client.ui.widgets import card_art, illustrations, theme
from tooling import programs
from tooling.shell import ROOT

ASSETS = ROOT / "client" / "boteco_client" / "assets"
SIZES = {"icons/icon-192.png": 192, "icons/icon-512.png": 512, "icon.png": 1024}
LETTER = "M-13-17H3A8.5 8.5 0 0 1 8-1.5A9.5 9.5 0 0 1 4 17H-13M-7-17V17M-7-1H4"


def draw_icon() -> str:
    def card(svg: str, angle: int) -> str:
        sized = svg.replace("<svg", '<svg x="-44" y="-152" width="88" height="123"')
        return f'<g transform="translate(128 208) rotate({angle})">{sized}</g>'

    cap_points = ((46 if n % 2 else 41, n * math.pi / 21) for n in range(42))
    edge = " ".join(f"{r * math.cos(a):.1f},{r * math.sin(a):.1f}" for r, a in cap_points)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 256" style="display:block">'
        f'<rect width="256" height="256" fill="{theme.NIGHT}"/>'
        f"{card(card_art.back(), -13)}{card(card_art.face('Ah', card_art.Size.LARGE), 13)}"
        f'<g transform="translate(128 174)" stroke-linejoin="round" stroke-linecap="round">'
        f'<polygon points="{edge}" fill="{theme.ACCENT}" stroke="{theme.NIGHT}" stroke-width="2"/>'
        f'<circle r="33" fill="{theme.CARD_RED}"/>'
        f'<path d="{LETTER}" fill="none" stroke="{theme.CHALK}" stroke-width="7"/></g></svg>'
    )


def draw_invitation() -> str:
    """Draws the picture for link previews. A small preview keeps only its middle square."""
    font = b64encode((ASSETS / "fonts" / f"{theme.DISPLAY}.woff2").read_bytes()).decode()
    hand = illustrations.fan(emblem_for("fodinha")).replace("<svg", '<svg height="330"', 1)
    return (
        f"<style>@font-face{{font-family:Slab;src:url(data:font/woff2;base64,{font})}}</style>"
        f'<body style="margin:0;background:{theme.FELT};text-align:center">'
        f"{illustrations.striped(21)}"
        f'<div style="font:140px/1.3 Slab;color:{theme.ACCENT}">Boteco</div>{hand}'
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=programs.chromium(Path(sys.executable))
        )
        for name, size in SIZES.items():
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f'<body style="margin:0">{draw_icon()}')
            page.screenshot(path=ASSETS / name)
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.set_content(draw_invitation())
        page.screenshot(path=ASSETS / "invitation.jpg", quality=85)
