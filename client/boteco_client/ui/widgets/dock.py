"""Widgets for the dock, which is the area that holds the player's hand and buttons."""

from collections.abc import Sequence
from typing import TypeVar

import flet as ft

from boteco_client.state.action import Handler, NamedAction
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import fitted_text, semantics

T = TypeVar("T")
PROMPT_HEIGHT = 24
ARROWS = {"Arrow Left": -1, "Arrow Right": 1}


@memoized
def prompt(box: Box, words: str, scale: float, *, is_mine: bool) -> ft.Control:
    line = fitted_text(
        words,
        box.width,
        box.height,
        theme.ACCENT if is_mine else theme.CHALK,
        largest=theme.BODY * scale,
        bold=is_mine,
        centered=True,
    )
    return positioned("prompt", box, semantics(words, line, live=True))


@memoized
def action_button(
    key: str, box: Box, action: NamedAction, width: float | None = None, height: float = theme.TOUCH
) -> ft.Control:
    return positioned(key, box, button(*action, primary=True, width=width, height=height))


@memoized
def tool_button(
    key: str, box: Box, icon: ft.IconData, name: str, use: Handler | None
) -> ft.Control:
    return positioned(key, box, icon_button(icon, name, use))


def next_by_arrow(items: Sequence[T], current: T | None, arrow: str) -> T:
    """Returns the neighbour of the current item, going round, or else the item at that end."""
    step = ARROWS[arrow]
    place = items.index(current) + step if current in items else min(0, step)
    return items[place % len(items)]
