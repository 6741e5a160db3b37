"""The table itself, and the players around it."""

import math
from functools import cache

import flet as ft

from boteco.tables.documents import SeatView
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.canvas import kept
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import heading, named, text


def place(key: str, box: Box, content: ft.Control | None) -> ft.Container:
    """Centres something in a box of the table's stack."""
    return ft.Container(
        content,
        key=key,
        left=box.left,
        top=box.top,
        width=box.width,
        height=box.height,
        alignment=ft.Alignment.CENTER,
    )


@kept
def cloth(felt: Box, scale: float) -> ft.Control:
    table = place("cloth", felt.inset(10 * scale, 20 * scale), None)
    table.gradient = ft.RadialGradient(colors=[theme.FELT, theme.FELT_EDGE], radius=0.9)
    table.border = ft.Border.all(7 * scale, theme.RAIL)
    table.border_radius = 56 * scale
    table.shadow = ft.BoxShadow(0, 0, theme.WOOD_LIGHT, ft.Offset(0, 5 * scale))
    return table


def stamp(key: str, box: Box, words: str, color: str) -> ft.Control:
    """A word slapped on the table."""
    mark = place(key, box, named(words, heading(words, box.height * 0.55, theme.NIGHT), live=True))
    mark.bgcolor, mark.border_radius, mark.rotate, mark.shadow = color, 8, -0.08, theme.RAISED
    return mark


def avatar(seat: SeatView, size: float) -> ft.Control:
    color = theme.player_color(seat.color)
    icon = ft.Icons.SMART_TOY if seat.bot or seat.away else ft.Icons.PERSON
    return ft.Container(
        ft.Icon(icon, size=size * 0.66, color=theme.ink_on(color)),
        width=size,
        height=size,
        bgcolor=color,
        border_radius=size,
        alignment=ft.Alignment.CENTER,
    )


def plate(
    t: Words,
    number: int,
    seat: SeatView,
    box: Box,
    lines: list[ft.Control],
    *,
    description: str,
    scale: float,
    on_turn: bool,
    is_dealer: bool = False,
    is_out: bool = False,
    aside: ft.Control | None = None,
) -> ft.Container:
    """A player's name, in red for the dealer and in bold on their turn, with the game's figures."""
    ink = theme.DEALER_RED if is_dealer else theme.CHALK_DIM if is_out else theme.CHALK
    title = [
        _mark(seat, scale),
        ft.Container(
            text(seat.name, 14 * scale, ink, bold=on_turn, lines=1), expand=True, expand_loose=True
        ),
        *([ft.Icon(ft.Icons.STYLE, size=12 * scale, color=ink)] if is_dealer else []),
        *([aside] if aside else []),
    ]
    figures = ft.Column(
        [row(*title, gap=3, centered=True), *lines],
        spacing=0,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    board = place(
        f"seat-{number}", box, named(", ".join([description, *absences(t, seat)]), figures)
    )
    board.bgcolor = theme.NIGHT if is_out else theme.SLATE
    board.padding = ft.Padding.symmetric(horizontal=3)
    board.border = ft.Border.all(2, theme.ACCENT if on_turn else theme.RAIL)
    board.border_radius = 10
    board.shadow = ft.BoxShadow(1, 0, theme.ACCENT) if on_turn else None
    return board


def absences(t: Words, seat: SeatView) -> list[str]:
    why = [t("seat.away")] if seat.away else [t("seat.arriving")] * seat.arriving
    return why + [t("seat.promised")] * bool(seat.heir)


def _mark(seat: SeatView, scale: float) -> ft.Control:
    """Its colour, as a sign of who holds it if that is not its owner."""
    color = theme.player_color(seat.color)
    if seat.heir or seat.away:
        icon = ft.Icons.HOURGLASS_TOP if seat.heir else ft.Icons.SMART_TOY
        return ft.Icon(icon, size=13 * scale, color=color)
    return ft.Container(width=8, height=8, border_radius=4, bgcolor=color)


def bottle_caps(count: int, spent: int, size: float) -> ft.Control:
    """Lives, with those just lost crossed out."""
    total = max(1, count + spent)
    return ft.Image(
        _caps(count, spent), width=size * total, height=size, exclude_from_semantics=True
    )


@cache
def _caps(count: int, spent: int) -> str:
    crimps = ((9.5 if n % 2 else 7.8, n * math.pi / 12) for n in range(24))
    edge = " ".join(f"{r * math.cos(a):.1f},{r * math.sin(a):.1f}" for r, a in crimps)
    full = (
        f'<polygon points="{edge}" fill="{theme.ACCENT}"/><circle r="5" fill="{theme.CARD_RED}"/>'
    )
    empty = f'<path d="M-5-5L5 5M5-5L-5 5" stroke="{theme.DEALER_RED}" stroke-width="3"/>'
    caps = "".join(
        f'<g transform="translate({10 + 20 * n} 10)">{full if n < count else empty}</g>'
        for n in range(count + spent)
    )
    return theme.svg(20 * max(1, count + spent), 20, caps)
