"""The lines above my hand that say what is happening."""

from typing import NamedTuple

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.felt import place
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import Handler, kept
from boteco_client.ui.widgets.text import named, text

PROMPT_HEIGHT = 26
ACTIONS_HEIGHT = theme.TOUCH + 6


class Offer(NamedTuple):
    label: str
    take: Handler


@kept
def prompt(box: Box, words: str, scale: float, *, is_mine: bool, lines: int = 1) -> ft.Control:
    ink = theme.ACCENT if is_mine else theme.CHALK
    line = text(words, theme.BODY * scale, ink, bold=is_mine, lines=lines, centered=True)
    return place("prompt", box, named(words, line, live=True))


@kept
def news(box: Box, words: str, scale: float) -> ft.Control:
    line = text(words, (theme.SMALL + 1) * scale, theme.CHALK_DIM, lines=1)
    return place("news", box, named(words, line, live=True))


@kept
def offered(key: str, box: Box, offer: Offer, width: float | None = None) -> ft.Control:
    return place(key, box, button(*offer, primary=True, width=width))


@kept
def tool(key: str, box: Box, icon: ft.IconData, name: str, use: Handler | None) -> ft.Control:
    return place(key, box, icon_button(icon, name, use))


def commentary(words: str, way_on: Offer | None) -> ft.Control:
    """What has just happened, unless nothing will until I do something about it."""
    if way_on:
        return button(way_on.label, way_on.take, primary=True)
    said = text(words, theme.SMALL + 1, theme.CHALK_DIM, lines=2, centered=True)
    return named(words, said, live=True)
