"""What a shared screen shows while no game is on: a lobby, a result, or a club."""

import flet as ft

from boteco.clubs.screens import ClubOnScreen, Standing
from boteco.core.errors import Refusal
from boteco.games.registry import get_game
from boteco.tables.views import SeatView, TableDocument
from boteco_client.locales import Translator
from boteco_client.state.action import NamedAction
from boteco_client.state.context import AppContext
from boteco_client.state.table.tonight import table_rows
from boteco_client.ui.screens.frames import loading_indicator
from boteco_client.ui.screens.table.outcome import outcome_of
from boteco_client.ui.screens.tv import boards
from boteco_client.ui.screens.tv.frame import (
    PAGE_HEIGHT,
    Canvas,
    divide_page,
    page_foot,
    page_title,
    panels_in,
)
from boteco_client.ui.screens.tv.presenter import TvPresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import avatar_art
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.players import absences
from boteco_client.ui.widgets.text import fitted_text, semantics


class Page:
    """A title, panels side by side or one above another, and a line at the foot."""

    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._canvas = ctx, Canvas.fitting(ctx.device.size, PAGE_HEIGHT)
        self._title, self.body, self._foot = divide_page(self._canvas)

    def show(self, key: str, title: str, panels: list[ft.Control], foot: str = "") -> ft.Control:
        head = page_title(self._ctx, title, self._title)
        return self._canvas.show(key, [*head, *panels, page_foot(self._ctx, foot, self._foot)])


def lobby(ctx: AppContext, table: TableDocument, club: ClubOnScreen | None) -> ft.Control:
    t, page, tonight = ctx.t, Page(ctx), _tonight(table, club)
    if not tonight:
        boxes = panels_in(page.body, 1, 1.2)
    else:
        first, rest = panels_in(page.body, 1, 2.1)
        boxes = [first, *panels_in(rest, 1, 1.15)]
    capacity = table.fixed_seats or get_game(table.game).players[-1]
    seats = t("lobby.seats", taken=len(table.seats), seats=capacity)
    panels = [
        boards.invitation_board(ctx, boxes[0], t("tv.scan_table"), "t", table.code),
        boards.list_board(t, "seats", boxes[1], seats, [_seat(t, it) for it in table.seats]),
        *(boards.tonight_board(t, box, tonight) for box in boxes[2:]),
    ]
    missing = (table.seats_needed or 0) - len(table.seats)
    status = t("lobby.missing", count=missing) if missing > 0 else t("lobby.starts_when_ready")
    title = " · ".join(filter(None, [table.title, t(f"{table.game}.title")]))
    return page.show("lobby", title, panels, status)


def result(presenter: TvPresenter, club: ClubOnScreen | None) -> ft.Control:
    ctx, table = presenter.ctx, presenter.session.table
    outcome = outcome_of(ctx, presenter.session, presenter.layout)
    t, page, tonight = ctx.t, Page(ctx), _tonight(table, club)
    lines = [
        boards.ranked_line(t, it.place, avatar_art(it.seat), it.seat.name, it.standing)
        for it in outcome.rows
    ]
    boxes = iter(panels_in(page.body, *[1.15] * bool(lines), *[1] * bool(tonight)))
    game = t(f"{table.game}.title")
    panels = [boards.list_board(t, "places", next(boxes), game, lines)] if lines else []
    panels += [boards.tonight_board(t, next(boxes), tonight)] if tonight else []
    foot = " · ".join([*outcome.remarks, *outcome.awards])
    return page.show("result", outcome.headline, panels, foot)


def club_page(
    ctx: AppContext, club: ClubOnScreen, refusal: Refusal | None, way_on: NamedAction | None
) -> ft.Control:
    """With a refusal, the club's open table is one that this screen may not show."""
    t, page = ctx.t, Page(ctx)
    body, panels = page.body, list[ft.Control]()
    if refusal:
        body, below = body.split(body.height - 2 * theme.TOUCH - theme.GAP)
        panels.append(_notice(below, t.refusal(refusal), way_on))
    boxes = panels_in(body, 1, 1.3) if club.tonight else [body]
    panels.append(boards.invitation_board(ctx, boxes[0], t("tv.scan_club"), "c", club.link))
    panels += (boards.tonight_board(t, box, club.tonight) for box in boxes[1:])
    return page.show("club", club.title, panels, "" if refusal else t("tv.waiting_for_table"))


def refused(ctx: AppContext, refusal: Refusal, way_on: NamedAction | None) -> ft.Control:
    page = Page(ctx)
    box = Box.around(*page.body.center, page.body.width, min(page.body.height, 150))
    return page.show("refused", "Boteco", [_notice(box, ctx.t.refusal(refusal), way_on)])


def loading(ctx: AppContext) -> ft.Control:
    page = Page(ctx)
    waiting = positioned("waiting", page.body, loading_indicator(ctx))
    return page.show("loading", "Boteco", [waiting])


def _notice(box: Box, words: str, way_on: NamedAction | None) -> ft.Control:
    """Its button has the focus, so that a remote's OK presses it."""
    height = box.height - theme.TOUCH - theme.GAP
    line = fitted_text(words, box.width, height, largest=26, bold=True, centered=True)
    buttons = [button(*way_on, primary=True)] if way_on else []
    for each in buttons:
        each.autofocus = True
    return positioned(
        "notice",
        box,
        column(semantics(words, line, live=True), row(*buttons, centered=True), gap=4),
    )


def _seat(t: Translator, seat: SeatView) -> boards.Line:
    ready = t("seat.ready" if seat.ready else "seat.not_ready")
    return boards.Line(
        ", ".join([seat.name, *absences(t, seat), ready]),
        avatar_art(seat),
        seat.name,
        icon=ft.Icons.CHECK_CIRCLE if seat.ready else ft.Icons.HOURGLASS_EMPTY,
        color=theme.MADE if seat.ready else theme.CHALK_DIM if seat.away else theme.CHALK,
    )


def _tonight(table: TableDocument, club: ClubOnScreen | None) -> list[Standing]:
    """A club's own score comes first, as it has the games at its other tables too."""
    if club and club.tonight:
        return list(club.tonight)
    return [
        Standing(place=place, name=who.name, color=who.color, avatar=who.avatar, score=score)
        for place, who, score in table_rows(table)
    ]
