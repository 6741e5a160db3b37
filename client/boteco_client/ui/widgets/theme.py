"""The colours, sizes and typefaces of a Brazilian corner bar at night."""

from contextvars import ContextVar
from typing import NamedTuple

import flet as ft

from boteco.core.text import COLORS

NIGHT = "#1a110c"
_PLANKS = ("#23160e", "#1f140d", "#26180f")
WOOD = "#33221a"
WOOD_LIGHT = "#4d3423"
RAIL = "#6b4426"
FELT = "#17553e"
FELT_EDGE = "#0f3d2d"
SLATE = "#1b2422"
CHALK = "#f6eedd"
CHALK_DIM = "#cdbfa8"
ACCENT = "#f5b73d"
MADE = "#8fdc8a"
DEALER_RED = "#ff7b6e"
SHADOW = "#66000000"
SCRIM = "#cc000000"
CLEAR = "#00000000"

PAPER = "#fffdf6"
INK = "#1d1b20"
CARD_RED = "#c8202f"
CARD_BLUE = "#1d4f9c"
CARD_GREEN = "#187a3c"
CARD_GOLD = "#e9b23a"
CARD_SKIN = "#f3cfa6"
CARD_BACK = "#8f2118"

# The shadows have no blur, which makes moving cards stutter on a cheap phone.
LIT = ft.BoxShadow(3, 0, ACCENT)
RIMMED = ft.BoxShadow(1.5, 0, RAIL)
RAISED = ft.BoxShadow(1, 0, SHADOW, ft.Offset(0, 1))

PARTY_COLORS = {
    "spin": "#6b3fa0",
    "question": "#1f5fae",
    "action": "#b92b27",
    "role": "#f4c542",
    "regle": "#46565f",
}
PARTY_NEUTRAL = "#e4dac6"

GAP = 8
MARGIN = 16
RADIUS = 12
TOUCH = 44
BAR_HEIGHT = 48
COLUMN_WIDTH = 520

SMALL, BODY, LARGE, TITLE, SIGN = 13, 16, 19, 24, 52
# Flet takes one file a family, so bold is a family of its own.
PLAIN, BOLD, DISPLAY = "barlow-medium", "barlow-bold", "alfa-slab-one"
ICONS, MUG = "MaterialIcons", "\ue5e4"
FAMILIES = PLAIN, BOLD, DISPLAY


class DisplayOptions(NamedTuple):
    """The player's display settings, which apply while their page is being drawn."""

    four_colors: bool = False
    animates: bool = True


DISPLAY_OPTIONS = ContextVar("look", default=DisplayOptions())  # noqa: B039 (it is a tuple)


def wood() -> str:
    """Draws the background's planks. They have no grain, which would be redrawn at every frame."""
    planks = "".join(
        f'<rect x="{20 * n}" width="19.7" height="100" fill="{_PLANKS[n % len(_PLANKS)]}"/>'
        for n in range(5)
    )
    return svg(100, 100, planks)


def svg(width: int, height: int, drawing: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{drawing}</svg>'


BLANK = svg(1, 1, '<path d="M0 0"/>')
"""An empty picture, which holds a slot as `felt.placeholder` does."""


def player_color(color: str) -> str:
    """Falls back to white for a name that a later release has added."""
    return color if color.startswith("#") else COLORS.get(color, CHALK)


def text_color_on(color: str) -> str:
    """Returns black or white, whichever is easier to read on this `#rrggbb`."""
    red, green, blue = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    luminance = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return "#000000" if luminance > 0.179 else "#ffffff"


def material() -> ft.Theme:
    return ft.Theme(
        font_family=PLAIN,
        visual_density=ft.VisualDensity.STANDARD,
        color_scheme=ft.ColorScheme(
            primary=ACCENT,
            on_primary=NIGHT,
            surface=WOOD,
            on_surface=CHALK,
            on_surface_variant=CHALK_DIM,
            surface_container_highest=NIGHT,
            outline=CHALK_DIM,
        ),
    )
