"""The figures of a ranking, and the podium."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.text import heading, text

_DIGIT_WIDTH = 0.72
"""The widest digit of the display typeface, as a share of its size."""
_STEP_HEIGHTS = {1: 96, 2: 68, 3: 48}


class Medallist(NamedTuple):
    place: int
    name: str
    face: ft.Control


def figure(value: int, largest: int, size: float, color: str = theme.CHALK) -> ft.Control:
    """A number on one line, in a column that is as wide as its `largest`."""
    shown = heading(str(value), size, color)
    shown.no_wrap = True
    width = _DIGIT_WIDTH * size * len(str(largest)) + 2
    return ft.Container(shown, width=width, alignment=ft.Alignment.CENTER_RIGHT)


def podium(medallists: Sequence[Medallist]) -> ft.Control:
    """Takes the first two or three, in order. Screen readers skip it, as it repeats a list."""
    first, second, *third = map(_step, medallists)
    steps = row(second, first, *third, gap=4)
    steps.vertical_alignment = ft.CrossAxisAlignment.END
    return ft.Semantics(content=steps, label="", exclude_semantics=True)


def _step(who: Medallist) -> ft.Control:
    fill, ink = (theme.ACCENT, theme.NIGHT) if who.place == 1 else (theme.WOOD_LIGHT, theme.CHALK)
    block = ft.Container(
        heading(str(who.place), theme.TITLE + 8, ink),
        height=_STEP_HEIGHTS[who.place],
        bgcolor=fill,
        border_radius=ft.BorderRadius.vertical(top=theme.RADIUS),
        alignment=ft.Alignment.CENTER,
    )
    name = text(who.name, bold=True, lines=2, centered=True)
    return column(row(who.face, centered=True), name, block, gap=4, expand=True)
