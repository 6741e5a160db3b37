"""One table's link: an invitation, or else the table itself for as long as I am a member."""

import asyncio
import time

import flet as ft

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco_client.state.context import Shell
from boteco_client.state.navigation import code_in
from boteco_client.state.table.alerts import Calls
from boteco_client.state.table.session import TableSession
from boteco_client.state.tasks import together
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import dead_end, outdated, waiting
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.screens.table.invitation import invitation
from boteco_client.ui.screens.table.lobby import lobby
from boteco_client.ui.screens.table.playing import playing
from boteco_client.ui.screens.table.result import result
from boteco_client.ui.screens.table.sheets import Sheets
from boteco_client.ui.widgets.memo import again_in
from boteco_client.ui.widgets.taps import Do

_AT_ONCE_SECONDS = 0.05


class TableScreen(Screen):
    def __init__(self, shell: Shell, typed_code: str) -> None:
        self._shell, self._typed_code = shell, typed_code
        self._refusal: Refusal | None = None
        self._session: TableSession | None = None
        self._at: AtTable | None = None
        self._calls: Calls | None = None
        self._is_seated = asyncio.Event()

    async def run(self) -> None:
        shell, self._refusal = self._shell, None
        try:
            self._session = self._session or TableSession(
                shell.connection,
                shell.notices,
                code_in(self._typed_code),
                pause_after=self._pause_after,
                changed=self._follow,
            )
            self._calls = self._calls or Calls(shell, self._session)
            await together(self._session.run(), self._calls.run(), self._prepare_summons())
        except Refusal as refusal:
            self._refusal = refusal

    async def visit(self, sheet: str | None) -> None:
        await self._is_seated.wait()
        self._follow()
        await self._sheets.fetch(sheet)

    def view(self) -> ft.Control:
        shell, session, at = self._shell, self._session, self._at
        if self._refusal and self._refusal.code == "newer_format":
            return outdated(shell)
        if self._refusal:
            why, home = shell.t.refusal(self._refusal), Do(shell.navigation.go, "/")
            return dead_end(shell, why, shell.t("action.home"), home)
        if session and session.glimpse:
            return invitation(shell, session, session.glimpse)
        if at is None:
            return waiting(shell)
        if sheet := self._sheets.view():
            return sheet
        for _, seconds in filter(None, [at.session.dawdler(), at.session.holdup()]):
            if seconds:
                again_in(seconds + 0.1)  # To offer to nudge them, or to go on without them.
        if at.session.views is None:
            return lobby(at)
        has_a_result = at.table.seating.has_hands or at.table.called_off
        return result(at) if at.session.is_over and has_a_result else playing(at)

    def patience(self) -> float:
        if self._session is None or not self._shell.site.answers_at_once:
            return 0
        moves = self._session.moves
        return moves.made_at + _AT_ONCE_SECONDS - time.monotonic() if moves.sent else 0

    async def _prepare_summons(self) -> None:
        await self._is_seated.wait()
        if not self._shell.is_on_device and self._shell.services.can_push:
            await self._shell.summons.prepare()
            self._shell.changed()

    def _follow(self) -> None:
        session = self._session
        if session is None or not session.is_open:
            self._at = None
            self._is_seated.clear()
        else:
            if self._at is None or self._at.game != session.table.game:
                self._at = AtTable(self._shell, session)
                self._sheets = Sheets(self._at)
            self._at.follow()
            assert self._calls is not None
            self._calls.follow()
            self._is_seated.set()
        self._shell.changed()

    def _pause_after(self, event: Json) -> float:
        return self._at.pause_after(event) if self._at else 0
