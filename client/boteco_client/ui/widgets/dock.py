"""Widgets for the dock, which is the area that holds the player's hand and buttons."""

import flet as ft

from boteco_client.state.action import Handler, NamedAction
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import semantics, text

PROMPT_HEIGHT = 26
ACTIONS_HEIGHT = theme.TOUCH + 6


@memoized
def prompt(box: Box, words: str, scale: float, *, is_mine: bool, lines: int = 1) -> ft.Control:
    text_color = theme.ACCENT if is_mine else theme.CHALK
    line = text(words, theme.BODY * scale, text_color, bold=is_mine, lines=lines, centered=True)
    return positioned("prompt", box, semantics(words, line, live=True))


@memoized
def status_line(box: Box, words: str, scale: float) -> ft.Control:
    line = text(words, (theme.SMALL + 1) * scale, theme.CHALK_DIM, lines=1)
    return positioned("news", box, semantics(words, line, live=True))


@memoized
def action_button(
    key: str, box: Box, action: NamedAction, width: float | None = None
) -> ft.Control:
    return positioned(key, box, button(*action, primary=True, width=width))


@memoized
def tool_button(
    key: str, box: Box, icon: ft.IconData, name: str, use: Handler | None
) -> ft.Control:
    return positioned(key, box, icon_button(icon, name, use))


def commentary(words: str, wait_action: NamedAction | None) -> ft.Control:
    """Shows what has just happened, or else the button that ends a wait."""
    if wait_action:
        return button(wait_action.label, wait_action.run, primary=True)
    spoken_text = text(words, theme.SMALL + 1, theme.CHALK_DIM, lines=2, centered=True)
    return semantics(words, spoken_text, live=True)
