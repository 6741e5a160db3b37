"""Tonight's score, in a lobby."""

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.table.tonight import TonightRow
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import animal_art
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.rankings import figure
from boteco_client.ui.widgets.text import heading, semantics, text


def tonight_board(t: Translator, rows: list[TonightRow]) -> list[ft.Control]:
    lines = [_line(t, each, rows[-1].place) for each in rows]
    return [chalkboard(column(heading(t("lobby.tonight")), *lines, gap=4))] if rows else []


def _line(t: Translator, line: TonightRow, last_place: int) -> ft.Control:
    place, who, score = line
    color = theme.ACCENT if place == 1 else theme.CHALK
    points, wins = t("table.points", count=score.points), t("club.board.wins", count=score.wins)
    shown = row(
        figure(place, last_place, theme.BODY, color),
        svg_image(animal_art(who.avatar, who.color), 24),
        text(who.name, color=color, lines=1, expand=True),
        text(wins, theme.SMALL, theme.CHALK_DIM),
        text(points, color=color, bold=True),
    )
    standing = f"{points}, {wins}"
    return semantics(t("result.place", place=place, name=who.name, standing=standing), shown)
