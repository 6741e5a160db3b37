"""What every view of a shared screen has: its magnification, its tools, and a page's frame."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.frames import sound_button
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import icon_button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.text import fitted_text, fitting_size, heading, semantics
from boteco_client.ui.widgets.toasts import STATUS_WIDTH, TOASTS, fitted_toast, status_chip
from boteco_client.ui.widgets.wide import magnified

PAGE_HEIGHT = 470
TOOLS_WIDTH = 2 * theme.TOUCH
_TITLE_HEIGHT, _FOOT_HEIGHT = 50, 52
_DISPLAY_WIDTH = 1.2
"""How much wider than the plain typeface the display one is."""


class Canvas(NamedTuple):
    """A screen is drawn as if it were a small one, and magnified to be read across a room."""

    size: tuple[float, float]
    zoom: float

    @classmethod
    def fitting(cls, size: tuple[float, float], least_side: float) -> "Canvas":
        return cls(size, max(1, min(min(size) / least_side, max(size) / (1.55 * least_side))))

    @property
    def box(self) -> Box:
        """It keeps clear of the edges, which many TVs crop."""
        width, height = (side / self.zoom for side in self.size)
        return Box(0, 0, width, height).inset(0.015 * width, 0.015 * height)

    def show(self, key: str, parts: Sequence[ft.Control]) -> ft.Control:
        return magnified(ft.Stack(list(parts), key=key), self.size, self.zoom)


def divide_page(canvas: Canvas) -> tuple[Box, Box, Box]:
    """Returns the boxes of a page's title, body and foot."""
    title, rest = canvas.box.split(_TITLE_HEIGHT)
    body, foot = rest.split(rest.height - _FOOT_HEIGHT)
    return title, body, foot.split(theme.GAP)[1]


def panels_in(body: Box, *shares: float) -> list[Box]:
    """Divides a box along its longer side."""
    is_wide, gap = body.width > body.height, theme.GAP + 2
    at, length = (body.left, body.width) if is_wide else (body.top, body.height)
    boxes = []
    for share in shares:
        own = (length - gap * (len(shares) - 1)) * share / sum(shares)
        boxes.append(
            body._replace(left=at, width=own) if is_wide else body._replace(top=at, height=own)
        )
        at += own + gap
    return boxes


def sign(words: str, width: float, largest: float, color: str = theme.ACCENT) -> ft.Control:
    """One line in the display typeface, as large as fits."""
    size = fitting_size(words, width / _DISPLAY_WIDTH, largest, largest / 2)
    line = heading(words, size, color, centered=True)
    line.max_lines, line.overflow = 1, ft.TextOverflow.ELLIPSIS
    return line


def page_title(ctx: AppContext, words: str, box: Box) -> list[ft.Control]:
    line, corner = box.split_across(box.width - TOOLS_WIDTH)
    line = line.split_across(TOOLS_WIDTH if box.width > 500 else 0)[1]
    title = semantics(words, sign(words, line.width, 32), live=True)
    return [positioned("title", line, title), tools(ctx, corner)]


def page_foot(ctx: AppContext, words: str, box: Box) -> ft.Control:
    """A screen that a browser keeps silent also says how to give it sound."""
    hint = ctx.t("tv.sound_blocked") if _is_sound_blocked(ctx) else ""
    top, bottom = box.split(box.height * (1 if not hint else 0.58 if words else 0))
    lines = [
        fitted_text(said, at.width, at.height, color, largest=size, bold=is_bold, centered=True)
        for said, at, color, size, is_bold in (
            (words, top, theme.CHALK, 20, True),
            (hint, bottom, theme.CHALK_DIM, 15, False),
        )
        if said
    ]
    centered = ft.CrossAxisAlignment.CENTER
    usual = ft.Column([*lines], spacing=0, tight=True, horizontal_alignment=centered)
    return positioned("foot", box, toast_in(box) or usual)


def toast_in(box: Box) -> ft.Control | None:
    """Returns the connection's status and the toast, if there is either."""
    message, chips = TOASTS.get().message, status_chip()
    if box.height > 2 * theme.TOUCH and (message or chips):
        room = box.width, box.height - (theme.TOUCH + 2) * len(chips)
        toasts = [fitted_toast(message, *room, 1.2)] if message else []
        return ft.Column([*chips, *toasts], spacing=2, tight=True)
    room = box.width - (STATUS_WIDTH + 2) * len(chips), box.height
    toasts = [fitted_toast(message, *room, 1.2)] if message else []
    return row(*chips, *toasts, gap=2, centered=True) if message or chips else None


def tools(ctx: AppContext, box: Box) -> ft.Control:
    sound = sound_button(ctx)
    if _is_sound_blocked(ctx):  # The tap itself is what lets the browser play.
        sound = icon_button(ft.Icons.VOLUME_OFF, ctx.t("table.sound_on"), ctx.changed, theme.ACCENT)
    leave = Action(ctx.navigation.go, "/tv")
    close = icon_button(ft.Icons.CLOSE, ctx.t("tv.stop"), leave, theme.CHALK_DIM)
    return positioned("tools", box, row(sound, close, gap=0, centered=True))


def _is_sound_blocked(ctx: AppContext) -> bool:
    return ctx.device.profile.sound and not ctx.platform.can_play_sound
