"""A few words, or a reaction, beside the face of whoever said them."""

import flet as ft

from boteco_client.widgets import theme
from boteco_client.widgets.canvas import kept
from boteco_client.widgets.drawing import drawing
from boteco_client.widgets.geometry import Anchor, Room
from boteco_client.widgets.lettering import named, text
from boteco_client.widgets.reactions import REACTIONS

_WIDEST, _ROUND = 150, 14


@kept
def bubble(at: Anchor, room: Room, words: str, said: str, *, is_below: bool) -> ft.Control:
    """Its one sharp corner points at the face. It lets taps through."""
    x, size = at.box.center[0], 14 * room.scale
    goes_left = x + _WIDEST * room.scale > room.width
    sharp = f"{'top' if is_below else 'bottom'}_{'right' if goes_left else 'left'}"
    corners = dict.fromkeys(("top_left", "top_right", "bottom_left", "bottom_right"), _ROUND)
    content = (
        drawing(REACTIONS[words], 2.4 * size)
        if words in REACTIONS
        else text(words, size, theme.NIGHT, bold=True, lines=3)
    )
    balloon = ft.Container(
        named(said, content, live=True),
        padding=ft.Padding.symmetric(horizontal=8, vertical=4),
        bgcolor=theme.CHALK,
        border_radius=ft.BorderRadius(**corners | {sharp: 1}),
        shadow=theme.RAISED,
    )
    width, height = _WIDEST * room.scale, 4 * size + 8
    return ft.Container(
        balloon,
        key=f"bubble-{at.seat}",
        left=x - width * goes_left,
        top=at.box.bottom - 6 if is_below else at.box.top + 6 - height,
        width=width,
        height=height,
        alignment=ft.Alignment(1 if goes_left else -1, -1 if is_below else 1),
        ignore_interactions=True,
    )
