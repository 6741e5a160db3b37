"""The lines above my hand that say what is happening."""

import flet as ft

from boteco_client.widgets import theme
from boteco_client.widgets.lettering import named, text

PROMPT_HEIGHT = 26
ACTIONS_HEIGHT = theme.TOUCH + 6


def prompt(words: str, scale: float, *, is_mine: bool) -> ft.Control:
    ink = theme.ACCENT if is_mine else theme.CHALK
    return named(words, text(words, theme.BODY * scale, ink, bold=is_mine, lines=1), live=True)


def commentary(words: str) -> ft.Control:
    """What has just happened."""
    said = text(words, theme.SMALL + 1, theme.CHALK_DIM, lines=2, centered=True)
    return named(words, said, live=True)
