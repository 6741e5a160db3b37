"""The end of a round, chalked in the middle of the table: who missed, and by how much."""

import flet as ft

from boteco.games.fodinha.views import Public
from boteco.tables.views import SeatView
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, row
from boteco_client.widgets.canvas import kept
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import heading, named, text
from boteco_client.widgets.players import avatar

_TITLE_HEIGHT, _MARGIN = 26, 8


@kept
def reckoning(
    t: Words, public: Public, seats: tuple[SeatView, ...], middle: Box, scale: float
) -> ft.Control:
    missed = [seat for seat in range(len(seats)) if public.missed_by(seat)]
    spare = middle.height - _TITLE_HEIGHT * scale - 2 * _MARGIN
    height = min(40 * scale, spare / max(1, len(missed)))
    title = t("fodinha.missed") if missed else t("fodinha.nobody_missed")
    lines = (_line(t, public, seat, seats[seat], height) for seat in missed)
    board = ft.Container(
        column(heading(title, 17 * scale, theme.ACCENT, centered=True), *lines, gap=0),
        width=min(middle.width - 4, 260 * scale),
        padding=_MARGIN,
        bgcolor=theme.SLATE,
        border_radius=8,
        shadow=theme.RIMMED,
    )
    return place("reckoning", middle, board)


def _line(t: Words, public: Public, number: int, seat: SeatView, height: float) -> ft.Control:
    size = height * 0.42 if height >= 38 else min(14, height / 1.3)
    cost = (
        f"+{public.missed_by(number)}" if public.points else f"\N{MINUS SIGN}{public.lost[number]}"
    )
    is_out = not public.lives[number]
    tally = t("fodinha.tally", bid=public.bids[number], tricks=public.tricks[number])
    words = [text(seat.name, size - 1, bold=True, lines=1)]
    if height >= 38:
        words.append(text(tally, size - 5, theme.CHALK_DIM, lines=1))
    line = row(
        avatar(seat, height - 4),
        column(*words, gap=0, expand=True),
        heading(t("fodinha.out") if is_out else cost, size, theme.DEALER_RED),
        gap=6,
    )
    said = ", ".join([seat.name, tally, cost, *[t("fodinha.out")] * is_out])
    return ft.Container(named(said, line), height=height)
