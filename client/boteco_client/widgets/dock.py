"""The line above my hand that says what is happening."""

import flet as ft

from boteco_client.widgets import theme
from boteco_client.widgets.lettering import named, text

PROMPT_HEIGHT = 26
ACTIONS_HEIGHT = theme.TOUCH + 6


def prompt(words: str, scale: float, *, is_mine: bool) -> ft.Control:
    ink = theme.ACCENT if is_mine else theme.CHALK
    return named(words, text(words, theme.BODY * scale, ink, bold=is_mine, lines=1), live=True)
