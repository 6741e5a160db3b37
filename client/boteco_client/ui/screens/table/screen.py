"""A table's screen, which is an invitation for anyone who is not a member."""

import asyncio
import time

import flet as ft

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.navigation import find_table_code
from boteco_client.state.table.alerts import TurnAlerts
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.tonight import Tonight
from boteco_client.state.table.wake_lock import seconds_to_stay_awake
from boteco_client.state.tasks import run_together
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import loading_page, message_page, reload_page
from boteco_client.ui.screens.table.invitation import invitation
from boteco_client.ui.screens.table.playing import playing
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.screens.table.result import has_score_column, result
from boteco_client.ui.screens.table.sheets import Sheets
from boteco_client.ui.widgets.memo import repaint_in

_ANSWER_WAIT_SECONDS, _RETRY_SECONDS = 0.05, 10


class TableScreen(Screen):
    def __init__(self, ctx: AppContext, typed_code: str) -> None:
        self._ctx, self._typed_code = ctx, typed_code
        self._refusal: Refusal | None = None
        self._session: TableSession | None = None
        self._presenter: TablePresenter | None = None
        self._alerts: TurnAlerts | None = None
        self._is_seated, self._is_in_club_lobby = asyncio.Event(), asyncio.Event()
        self._may_configure = asyncio.Event()
        self._needs_history = asyncio.Event()
        self._tonight = Tonight(ctx.connection)

    async def run(self) -> None:
        ctx, self._refusal = self._ctx, None
        try:
            self._session = self._session or TableSession(
                ctx.connection,
                ctx.toasts,
                find_table_code(self._typed_code),
                pause_after=self._pause_after,
                changed=self._follow,
            )
            self._alerts = self._alerts or TurnAlerts(ctx, self._session)
            await run_together(
                self._session.run(),
                self._alerts.run(),
                self._prepare_push(),
                self._follow_clubs(),
                self._load_site(),
                self._keep_scores(),
            )
        except Refusal as refusal:
            self._refusal = refusal

    async def load_sheet(self, sheet: str | None) -> None:
        await self._is_seated.wait()
        self._follow()
        await self._sheets.fetch(sheet)

    def view(self) -> ft.Control:
        ctx, session, presenter = self._ctx, self._session, self._presenter
        if self._refusal and self._refusal.code == "newer_format":
            return reload_page(ctx)
        if self._refusal:
            why, home = ctx.t.refusal(self._refusal), Action(ctx.navigation.go, "/")
            return message_page(ctx, why, ctx.t("action.home"), home)
        if session and session.is_real_pack:
            why = ctx.t("refusal.real_pack")
            see = Action(ctx.navigation.go, f"/sheet/{session.code}")
            return message_page(ctx, why, ctx.t("scorekeeper.see_sheet"), see)
        if session and session.preview:
            return invitation(ctx, session, session.preview)
        if presenter is None:
            return loading_page(ctx)
        if sheet := self._sheets.view():
            return sheet
        for _, seconds in filter(
            None, [presenter.session.seat_to_nudge(), presenter.session.seat_to_skip()]
        ):
            if seconds:
                repaint_in(seconds + 0.1)  # A button to nudge or skip them is then due.
        if presenter.session.views is None:
            from boteco_client.ui.screens.table.lobby import lobby  # A game does not need it.

            return lobby(presenter, self._tonight.rows(presenter.table))
        return result(presenter) if presenter.session.shows_result else playing(presenter)

    def on_key(self, key: str) -> str | None:
        presenter, is_covered = self._presenter, self._ctx.navigation.route.sheet is not None
        if not presenter or not presenter.session.views or is_covered:
            return None
        if presenter.is_typing and presenter.frame().panel_width:
            return None
        self._ctx.changed()
        return presenter.layout.on_key(presenter.scene(), key)

    def on_resize(self) -> None:
        self._follow()

    def paint_delay(self) -> float:
        if self._session is None or not self._ctx.config.is_in_process:
            return 0
        moves = self._session.moves
        return moves.made_at + _ANSWER_WAIT_SECONDS - time.monotonic() if moves.sent else 0

    def seconds_to_stay_awake(self) -> float:
        return seconds_to_stay_awake(self._session) if self._session and not self._refusal else 0

    async def _prepare_push(self) -> None:
        await self._is_seated.wait()
        if not self._ctx.is_on_device and self._ctx.platform.can_push:
            await self._ctx.push.prepare()
            self._ctx.changed()

    async def _follow_clubs(self) -> None:
        await self._is_in_club_lobby.wait()
        await self._tonight.follow_clubs()

    async def _load_site(self) -> None:
        await self._may_configure.wait()
        await self._ctx.connection.site.load()

    async def _keep_scores(self) -> None:
        while await self._needs_history.wait():
            if (presenter := self._presenter) and not presenter.history.is_complete:
                try:
                    await presenter.history.complete(presenter.layout.scoring_events)
                except Refusal:  # The game goes on without the sheet's earlier rounds.
                    await asyncio.sleep(_RETRY_SECONDS)
                self._ctx.changed()
            self._needs_history.clear()

    def _follow(self) -> None:
        session = self._session
        if session is None or not session.is_open or session.is_real_pack:
            self._presenter = None
            self._is_seated.clear()
        else:
            if self._presenter is None or self._presenter.game != session.table.game:
                self._presenter = TablePresenter(self._ctx, session)
                self._sheets = Sheets(self._presenter)
            self._presenter.on_update()
            assert self._alerts is not None
            self._alerts.on_update()
            self._is_seated.set()
            if session.may("configure") and not self._ctx.is_on_device:
                self._may_configure.set()
            is_on = session.table.status == "playing" and self._presenter.frame().panel_width
            is_open = self._ctx.navigation.route.sheet == "scores"
            shows_scores = is_on or is_open or has_score_column(self._presenter)
            if shows_scores and self._presenter.layout.scoring_events:
                self._needs_history.set()
            if session.table.status == "lobby" and self._ctx.uid in session.table.club_members:
                self._is_in_club_lobby.set()
        self._ctx.changed()

    def _pause_after(self, event: Json) -> float:
        if self._presenter is None:
            return 0
        public = self._presenter.session.feed.playback.public
        return self._presenter.pause_after(event, public["turn"] if public else ())
