"""The felt, and widgets that are positioned on it."""

from typing import NamedTuple

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import fitting_size, text


def positioned(key: str, box: Box, content: ft.Control | None) -> ft.Container:
    """Centres a control in a box of the table's stack."""
    return ft.Container(
        content,
        key=key,
        left=box.left,
        top=box.top,
        width=box.width,
        height=box.height,
        alignment=ft.Alignment.CENTER,
        clip_behavior=ft.ClipBehavior.NONE,
    )


@memoized
def placeholder(key: str, box: Box) -> ft.Control:
    """Holds a piece's slot, as Flutter rebuilds a whole stack when a child comes or goes."""
    return positioned(key, box, None)


@memoized
def positioned_image(key: str, box: Box, art: str) -> ft.Control:
    image = svg_image(art, box.width, box.height)
    image.key, image.left, image.top = key, box.left, box.top
    return image


@memoized
def positioned_text(
    key: str, box: Box, words: str, text_color: str, *, bold: bool = False
) -> ft.Control:
    """A line of text as high as its box if it fits, which screen readers skip."""
    largest = box.height / 1.12
    size = fitting_size(words, box.width, largest, 0.7 * largest)
    line = text(words, size, text_color, bold=bold, lines=1, centered=True)
    line.key, line.left, line.width = key, box.left, box.width
    line.top, line.semantics_label = box.center[1] - 0.65 * size, ""
    return line


class PillStyle(NamedTuple):
    fill: str
    color: str
    icon: ft.IconData | None = None
    outline: str | None = None


@memoized
def pill(key: str, box: Box, words: str, style: PillStyle) -> ft.Control:
    """A few words on a background of their own, which screen readers skip."""
    icon_size, largest = 0.8 * box.height * bool(style.icon), box.height / 1.2
    size = fitting_size(words, box.width - icon_size - 4, largest, 0.65 * largest)
    label = text(words, size, style.color, bold=True, lines=1)
    label.semantics_label = ""
    icons = [ft.Icon(style.icon, size=icon_size, color=style.color)] if style.icon else []
    shown = positioned(key, box, ft.Row([label, *icons], spacing=1, tight=True))
    shown.bgcolor, shown.border_radius = style.fill, box.height / 3
    shown.shadow = ft.BoxShadow(1, 0, style.outline) if style.outline else None
    return shown


@memoized
def cloth(felt: Box, scale: float) -> ft.Control:
    table = positioned("cloth", felt.inset(10 * scale, 20 * scale), None)
    table.bgcolor, table.border = theme.FELT, ft.Border.all(7 * scale, theme.RAIL)
    table.border_radius = 56 * scale
    table.shadow = ft.BoxShadow(0, 0, theme.WOOD_LIGHT, ft.Offset(0, 5 * scale))
    return table
