"""Pages that stand in two or three columns where the screen has room."""

from collections.abc import Sequence

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, row

_GUTTER = theme.GAP + 4
_LEAST_WIDTH_FOR = {3: 1160, 2: 700, 1: 0}
_LOW_HEIGHT = 480
_UNMAGNIFIED = (1366, 740)

Columns = Sequence[Sequence[ft.Control]]


def column_count(size: tuple[float, float]) -> int:
    """It ignores the height, so that a phone's keyboard rearranges nothing."""
    return next(count for count, least in _LEAST_WIDTH_FOR.items() if size[0] >= least)


def is_on_its_side(size: tuple[float, float]) -> bool:
    """Whether the screen is wide but low, as a phone that is held sideways is."""
    return column_count(size) > 1 and size[1] <= _LOW_HEIGHT


def side_by_side(columns: Columns, first_width: float | None = None) -> ft.Row:
    cells = [ft.Container(column(*each, gap=_GUTTER), expand=True) for each in columns]
    if first_width:
        cells[0].width, cells[0].expand = first_width, None
    line = row(*cells, gap=_GUTTER)
    line.vertical_alignment = ft.CrossAxisAlignment.START
    return line


def wide_page(
    key: str,
    size: tuple[float, float],
    *arrangements: Columns,
    bar: ft.Control | None = None,
    foot: ft.Control | None = None,
) -> ft.Control:
    """A `page` in the arrangement that has the most columns and fits. One has a single column."""
    fitting = (each for each in arrangements if len(each) <= column_count(size))
    columns = [each for each in max(fitting, key=len) if each]
    if len(columns) == 1:
        return page(key, size[0], columns[0], bar=bar, foot=foot)
    if foot and not is_on_its_side(size):
        foot = row(ft.Container(foot, width=theme.COLUMN_WIDTH), centered=True)
    return enlarged_page(key, size, [side_by_side(columns)], len(columns), bar=bar, foot=foot)


def enlarged_page(
    key: str,
    size: tuple[float, float],
    controls: Sequence[ft.Control],
    columns: int,
    *,
    bar: ft.Control | None = None,
    foot: ft.Control | None = None,
) -> ft.Control:
    """A `page` of so many columns. It is magnified on a screen that it would leave half empty."""
    zoom = max(1, min(size[0] / _UNMAGNIFIED[0], size[1] / _UNMAGNIFIED[1]))
    widest = columns * (theme.COLUMN_WIDTH + _GUTTER) - _GUTTER
    drawn = page(key, size[0] / zoom, controls, bar=bar, foot=foot, widest=widest)
    return drawn if size[0] <= _UNMAGNIFIED[0] else magnified(drawn, size, zoom)


def magnified(drawn: ft.Control, size: tuple[float, float], zoom: float) -> ft.Control:
    """Fills a screen of this size with what was drawn for one that is `zoom` times smaller."""
    corner, width, height = ft.Alignment.TOP_LEFT, size[0] / zoom, size[1] / zoom
    scaled = ft.Container(drawn, width=width, height=height, scale=ft.Scale(zoom, alignment=corner))
    return ft.Container(scaled, alignment=corner)
