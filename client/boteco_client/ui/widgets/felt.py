"""The felt, and widgets that are positioned on it."""

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import text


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
    """A line of text as high as its box, which screen readers skip."""
    line = text(words, box.height / 1.12, text_color, bold=bold, lines=1, centered=True)
    line.key, line.left, line.top, line.width = key, box.left, box.top - 1, box.width
    line.semantics_label = ""
    return line


@memoized
def cloth(felt: Box, scale: float) -> ft.Control:
    table = positioned("cloth", felt.inset(10 * scale, 20 * scale), None)
    table.bgcolor, table.border = theme.FELT, ft.Border.all(7 * scale, theme.RAIL)
    table.border_radius = 56 * scale
    table.shadow = ft.BoxShadow(0, 0, theme.WOOD_LIGHT, ft.Offset(0, 5 * scale))
    return table
