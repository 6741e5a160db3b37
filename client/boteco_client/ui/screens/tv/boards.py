"""The chalkboards of a shared screen. Nobody scrolls them, so each is sized to its box."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from boteco.clubs.screens import Standing
from boteco.core.codes import format_code
from boteco_client.locales import Translator
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.sharing import qr_code
from boteco_client.ui.screens.tv.frame import sign
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import animal_art
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.rankings import figure
from boteco_client.ui.widgets.text import (
    fitted_text,
    fitting_size,
    heading,
    semantics,
    text,
    text_width,
)

_INSET, _HEADING_HEIGHT = 12, 32
_LOWEST_LINE, _HIGHEST_LINE, _NARROWEST_COLUMN = 24, 58, 170
_CAPTION_HEIGHT, _CODE_HEIGHT = 46, 44
_CODE_LETTER_WIDTHS = {"M": 1.1, "W": 1.2, " ": 0.3}


class Line(NamedTuple):
    spoken_text: str
    face: str
    name: str
    detail: str = ""
    place: int | None = None
    icon: ft.IconData | None = None
    color: str = theme.CHALK


def list_board(t: Translator, key: str, box: Box, title: str, lines: Sequence[Line]) -> ft.Control:
    """A long list takes more columns, and then ends with a count of those who do not fit."""
    width, height = box.width - 2 * _INSET, box.height - 2 * _INSET - _HEADING_HEIGHT * bool(title)
    most = max(1, int(height // _LOWEST_LINE))
    count = max(1, min(math.ceil(len(lines) / most), int(width // _NARROWEST_COLUMN)))
    each = max(1, min(most, math.ceil(len(lines) / count)))
    cell = (width - _INSET * (count - 1)) / count, min(height / each, _HIGHEST_LINE)
    shown = lines if len(lines) <= count * each else lines[: count * each - 1]
    cells = [_line(it, *cell, len(shown)) for it in shown]
    if left_out := len(lines) - len(shown):
        more = text(f"+{left_out}", 0.6 * cell[1], theme.CHALK_DIM, centered=True)
        cells.append(semantics(t("tv.more", count=left_out), more))
    columns = (column(*cells[n : n + each], gap=0, expand=True) for n in range(0, len(cells), each))
    body = row(*columns, gap=_INSET)
    body.vertical_alignment = ft.CrossAxisAlignment.START
    heads = [ft.Container(sign(title, width, 21, theme.CHALK), height=_HEADING_HEIGHT)]
    board = _board(key, box, column(*(heads if title else []), body, gap=0))
    board.alignment = ft.Alignment.TOP_CENTER if title else ft.Alignment.CENTER
    return board


def tonight_board(t: Translator, box: Box, standings: Sequence[Standing]) -> ft.Control:
    def line(each: Standing) -> Line:
        points = t("table.points", count=each.score.points)
        return ranked_line(t, each.place, animal_art(each.avatar, each.color), each.name, points)

    return list_board(t, "tonight", box, t("lobby.tonight"), [*map(line, standings)])


def ranked_line(t: Translator, place: int, face: str, name: str, standing: str) -> Line:
    spoken_text = t("result.place", place=place, name=name, standing=standing)
    color = theme.ACCENT if place == 1 else theme.CHALK
    return Line(spoken_text, face, name, standing, place, color=color)


def invitation_board(ctx: AppContext, box: Box, caption: str, kind: str, code: str) -> ft.Control:
    """`kind` is `t` for a table's link, and `c` for a club's."""
    link, inside = ctx.navigation.link(f"/{kind}/{code}"), box.inset(_INSET, _INSET)
    is_wide = inside.width > 1.4 * inside.height
    words_height = 0 if is_wide else _CAPTION_HEIGHT + _CODE_HEIGHT
    side = min(inside.width / (2 if is_wide else 1), inside.height - words_height)
    width = inside.width - side - _INSET if is_wide else inside.width
    words = column(
        fitted_text(caption, width, _CAPTION_HEIGHT, largest=18, bold=True, centered=True),
        code_sign(ctx.t, code, width, 34),
        gap=0,
        expand=is_wide,
    )
    qr = qr_code(ctx, link, side)
    both = row(qr, words, gap=_INSET) if is_wide else column(row(qr, centered=True), words, gap=6)
    return _board("invitation", box, both)


def code_sign(t: Translator, code: str, width: float, largest: float) -> ft.Control:
    """A code must never be cut, so its size allows for the widest letters."""
    shown = format_code(code)
    ems = sum(_CODE_LETTER_WIDTHS.get(letter, 0.82) for letter in shown)
    line = heading(shown, min(largest, width / ems), theme.ACCENT, centered=True)
    return semantics(t("tv.code", code=shown), line, live=True)


def _board(key: str, box: Box, content: ft.Control) -> ft.Container:
    board = positioned(key, box, content)
    board.bgcolor, board.border, board.border_radius = theme.SLATE, ft.Border.all(5, theme.RAIL), 8
    board.padding = _INSET - 5
    return board


def _line(line: Line, width: float, height: float, last_place: int) -> ft.Control:
    size = min(0.62 * height, width / 11)
    face, gap = min(0.86 * height, 1.6 * size), size / 3
    before = [figure(line.place, last_place, size, line.color)] if line.place else []
    after: list[ft.Control] = [text(line.detail, 0.8 * size, line.color)] if line.detail else []
    after += [ft.Icon(line.icon, size=1.2 * size, color=line.color)] if line.icon else []
    room = width - face - text_width(line.detail, 0.8 * size) - 2.4 * size
    name_size = fitting_size(line.name, room, size, 0.7 * size)
    name = text(line.name, name_size, line.color, bold=True, lines=1, expand=True)
    shown = row(*before, svg_image(line.face, face), name, *after, gap=gap)
    return semantics(line.spoken_text, ft.Container(shown, height=height))
