"""Rows, columns, panels and pages in the app's style."""

from collections.abc import Sequence

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.text import text
from boteco_client.ui.widgets.toasts import toast_strip

KEY_GAP = 4


def row(*controls: ft.Control, gap: float = theme.GAP, centered: bool = False) -> ft.Row:
    alignment = ft.MainAxisAlignment.CENTER if centered else ft.MainAxisAlignment.START
    return ft.Row(list(controls), spacing=gap, alignment=alignment)


def wrapped(*controls: ft.Control, gap: float = 4) -> ft.Row:
    centered = ft.MainAxisAlignment.CENTER
    return ft.Row(list(controls), wrap=True, spacing=gap, run_spacing=gap, alignment=centered)


def column(*controls: ft.Control, gap: float = theme.GAP, expand: bool = False) -> ft.Column:
    return ft.Column(
        list(controls),
        spacing=gap,
        tight=True,
        expand=expand or None,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )


def panel(*controls: ft.Control) -> ft.Container:
    return ft.Container(
        column(*controls, gap=theme.GAP + 4),
        padding=theme.MARGIN - 2,
        bgcolor=theme.WOOD,
        border_radius=theme.RADIUS + 4,
    )


def chalkboard(*controls: ft.Control) -> ft.Container:
    board = panel(*controls)
    board.bgcolor, board.border, board.border_radius = theme.SLATE, ft.Border.all(5, theme.RAIL), 8
    return board


def bar_title(title: str, *, expand: bool = False) -> ft.Control:
    return text(title, theme.LARGE - 1, bold=True, lines=1, expand=expand)


def top_bar(leading: ft.Control, title: str | ft.Control, *trailing: ft.Control) -> ft.Container:
    caption = bar_title(title, expand=True) if isinstance(title, str) else title
    return ft.Container(
        row(leading, caption, *trailing, gap=0),
        key="bar",
        height=theme.BAR_HEIGHT,
        padding=ft.Padding.symmetric(horizontal=2),
    )


def in_rows(controls: Sequence[ft.Control], per_row: int, *, centered: bool = False) -> ft.Column:
    """Lays out keys or choices, so many to a row."""
    starts = range(0, len(controls), per_row)
    rows = (row(*controls[at : at + per_row], gap=KEY_GAP, centered=centered) for at in starts)
    return column(*rows, gap=KEY_GAP)


def pairs(controls: Sequence[ft.Control]) -> list[ft.Control]:
    cells: list[ft.Control] = [ft.Container(each, expand=True) for each in controls]
    lines = [row(*cells[at : at + 2], gap=theme.GAP + 4) for at in range(0, len(cells), 2)]
    for line in lines:
        line.intrinsic_height, line.vertical_alignment = True, ft.CrossAxisAlignment.STRETCH
    return [*lines]


def page(
    key: str,
    width: float,
    controls: Sequence[ft.Control],
    *,
    bar: ft.Control | None = None,
    foot: ft.Control | None = None,
    widest: float = theme.COLUMN_WIDTH,
    stays_at_end: bool = False,
) -> ft.Control:
    """A scrolling column that stays narrow on a wide screen, between a fixed bar and foot."""
    side = max(theme.MARGIN - 4, (width - widest) / 2)
    inset = ft.Padding.symmetric(horizontal=side, vertical=theme.GAP)
    body = ft.Container(column(*controls, gap=theme.GAP + 4), padding=inset)
    scrolling = ft.Column(
        [body], key="body", scroll=ft.ScrollMode.AUTO, auto_scroll=stays_at_end, expand=True
    )
    parts = [bar, scrolling, toast_strip(), foot and ft.Container(foot, key="foot", padding=inset)]
    return ft.Column([part for part in parts if part], key=key, spacing=0)
