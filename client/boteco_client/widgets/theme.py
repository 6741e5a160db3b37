"""A Brazilian corner bar at night: every colour, measure and typeface."""

import flet as ft

NIGHT = "#1a110c"
WOOD = "#2c1d14"
WOOD_LIGHT = "#432c1d"
RAIL = "#6b4426"
FELT = "#1b5e44"
FELT_EDGE = "#0f3d2d"
SLATE = "#1b2422"
CHALK = "#f6eedd"
CHALK_DIM = "#cdbfa8"
ACCENT = "#f5b73d"
DEALER_RED = "#ff7b6e"
ALARM = "#8f2118"
SHADOW = "#66000000"
CLEAR = "#00000000"

PAPER = "#fffdf6"
INK = "#1d1b20"
CARD_RED = "#c8202f"
CARD_BLUE = "#1d4f9c"
CARD_GOLD = "#e9b23a"
CARD_SKIN = "#f3cfa6"
CARD_BACK = "#8f2118"

PLAYER_COLORS = {
    "blue": "#6cb2ff",
    "orange": "#ffa14f",
    "green": "#7ed687",
    "purple": "#c29bff",
    "yellow": "#f7dd5a",
    "pink": "#ff9ccb",
    "teal": "#5fd9d0",
    "red": "#ff7070",
}

# Unblurred: blur is what makes cards in flight stutter on a cheap phone.
LIT = ft.BoxShadow(3, 0, ACCENT)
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
FONTS = {family: f"fonts/{family}.woff2" for family in (PLAIN, BOLD, DISPLAY)}


def player_color(color: str) -> str:
    return PLAYER_COLORS.get(color, color)


def ink_on(color: str) -> str:
    """Black or white, whichever reads better on this `#rrggbb`."""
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
