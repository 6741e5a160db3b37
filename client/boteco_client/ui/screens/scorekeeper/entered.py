"""The sheet of a game that a club has, for any of its members to read."""

from contextlib import suppress

import flet as ft

from boteco.clubs.commands import ReadScoreSheet
from boteco.clubs.model import EnteredSheet
from boteco.core.errors import Refusal, Unavailable
from boteco.games.sheets import WorkedSheet, sheet_rules, work_out
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.health import Status
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar, loading_page, message_page
from boteco_client.ui.screens.scorekeeper.grid import Grid
from boteco_client.ui.screens.scorekeeper.result import sheet_board
from boteco_client.ui.screens.sharing import share_button
from boteco_client.ui.widgets.containers import panel, row
from boteco_client.ui.widgets.controls import alert
from boteco_client.ui.widgets.options import defaults_of, option_row
from boteco_client.ui.widgets.text import heading, muted
from boteco_client.ui.widgets.wide import wide_page


class EnteredSheetScreen(Screen):
    def __init__(self, ctx: AppContext, typed_code: str) -> None:
        self._ctx, self._command = ctx, ReadScoreSheet(table=typed_code)
        self._loaded: tuple[EnteredSheet, WorkedSheet] | None = None
        self._refusal: Refusal | None = None

    async def run(self) -> None:
        outbox, self._refusal = self._ctx.connection.outbox, None
        try:
            while self._loaded is None:
                with suppress(Unavailable):
                    answer = await outbox.attempt(self._command, Status.CONNECTING)
                    entered = EnteredSheet.model_validate(answer)
                    self._loaded = entered, work_out(entered.sheet)
        except Refusal as refusal:
            self._refusal = refusal

    def view(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        if self._refusal:
            home = Action(ctx.navigation.go, "/")
            return message_page(ctx, t.refusal(self._refusal), t("action.home"), home)
        if self._loaded is None:
            return loading_page(ctx)
        entered, worked = self._loaded
        board = sheet_board(ctx, worked, entered.seats, entered.title, entered.played_at)
        when = ctx.dates.day_and_time(entered.entered_at)
        first = [
            *([alert(t("club.games.struck"))] if entered.struck else []),
            board.view(),
            muted(t("scorekeeper.entered_by", name=entered.entered_by, when=when), centered=True),
        ]
        second = [Grid(t, worked, entered.seats).view(), *self._house_rules(worked)]
        return wide_page(
            "entered-sheet",
            ctx.device.size,
            [first + second],
            [first, second],
            bar=home_bar(ctx, t(f"{worked.sheet.game}.title")),
            foot=row(share_button(ctx, board.share, expand=True)),
        )

    def _house_rules(self, worked: WorkedSheet) -> list[ft.Control]:
        t, sheet, defaults = self._ctx.t, worked.sheet, defaults_of(worked.sheet.game)
        unusual = (
            it for it in sheet_rules(sheet.rules).options if sheet.options[it] != defaults[it]
        )
        rows = [option_row(t, sheet.game, name, sheet.options, None) for name in unusual]
        return [panel(heading(t("lobby.house_rules")), *rows)] if rows else []
