"""A club's standings, on screen."""

import flet as ft

from boteco.clubs.model import LatestGame, Tally
from boteco.clubs.standings import FORM_GAMES, StandingsRow, form_of
from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.ui.screens.club.widgets import face
from boteco_client.ui.screens.sharing import shareable_board
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.rankings import figure
from boteco_client.ui.widgets.text import heading, text

_LANTERN = theme.svg(
    14,
    20,
    f'<path d="M4 5V4a3 3 0 0 1 6 0v1M2 6h10M2 19h10" fill="none" stroke="{theme.CHALK_DIM}" '
    f'stroke-width="1.6"/><path d="M3 7h8q3 5.5 0 11H3q-3-5.5 0-11Z" fill="{theme.DEALER_RED}"/>'
    f'<path d="M7 9q4 6 0 7q-4-1 0-7Z" fill="{theme.PAPER}"/>',
)


def board(controller: ClubController) -> ft.Control:
    title = heading(controller.club.title, theme.LARGE, theme.ACCENT, centered=True)
    caption = f"{controller.caption} · {controller.ctx.dates.day(controller.now)}"
    rows = controller.rows
    lines = (_row(controller, each, rows[-1].place, rows[0].tally.points) for each in rows)
    unit = text(controller.ctx.t("club.column.points"), theme.SMALL - 1, theme.CHALK_DIM)
    unit.text_align = ft.TextAlign.END
    return shareable_board(controller.ctx, caption, title, column(unit, *lines, gap=0))


def describe_row(t: Translator, line: StandingsRow) -> str:
    points = t("table.points", count=line.tally.points)
    place = t("result.place", place=line.place, name=line.member.name, standing=points)
    return f"{place}, {t('club.board.lantern')}" if line.is_last else place


def describe_record(t: Translator, tally: Tally) -> str:
    facts = [t("club.board.wins", count=tally.wins), t("club.board.games", count=tally.games)]
    if bids := tally.statistics.get("bids"):
        percent = round(100 * tally.statistics.get("exact_bids", 0) / bids)
        facts.append(t("club.board.exact", percent=percent))
    return " · ".join(facts)


def _row(controller: ClubController, line: StandingsRow, last_place: int, top: int) -> ft.Control:
    t, member, is_first = controller.ctx.t, line.member, line.place == 1
    text_color, record = theme.ACCENT if is_first else theme.CHALK, describe_record(t, line.tally)
    form = form_of(controller.club, member, controller.period, controller.game)
    name = row(
        *([svg_image(_LANTERN, 14, 20)] if line.is_last else []),
        text(member.name, theme.BODY + 1, text_color, bold=is_first, lines=1, expand=True),
        svg_image(_form(form), 10 * FORM_GAMES, 14),
        gap=4,
    )
    shown = row(
        figure(line.place, last_place, theme.BODY, text_color),
        face(member, 34),
        column(name, text(record, theme.SMALL - 1, theme.CHALK_DIM, lines=1), gap=0, expand=True),
        figure(line.tally.points, top, theme.LARGE, text_color),
        gap=6,
    )
    lately = t("club.board.form", places=", ".join(str(each.place) for each in form))
    spoken_text = ", ".join([describe_row(t, line), record, *([lately] if form else [])])
    look = Action(controller.ctx.navigation.open_sheet, f"person-{member.number}")
    return pressable(ft.Container(shown, height=theme.TOUCH + 4), spoken_text, look, radius=0)


def _form(lines: list[LatestGame]) -> str:
    """Draws a bar for each game, the latest on the right: tall for a win, short for no points."""

    def bar(index: int, line: LatestGame) -> str:
        if line.won:
            height, fill = 14, theme.ACCENT
        else:
            height, fill = (8, theme.CHALK_DIM) if line.points else (3, theme.DEALER_RED)
        return (
            f'<rect x="{10 * index}" y="{14 - height}" width="7" height="{height}" fill="{fill}"/>'
        )

    bars = (bar(index, line) for index, line in enumerate(lines, FORM_GAMES - len(lines)))
    return theme.svg(10 * FORM_GAMES, 14, "".join(bars)) if lines else theme.BLANK
