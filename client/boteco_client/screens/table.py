"""One table's link. Its documents decide which screen that is, so a reload loses nothing."""

import flet as ft

from boteco.model import Json
from boteco.refusals import Forbidden, Refusal
from boteco.tables.codes import parse_code
from boteco.tables.documents import TableDocument
from boteco_client.live.feed import Feed
from boteco_client.screens.frames import dead_end, home_bar, outdated, title_of, waiting
from boteco_client.screens.invitation import Invitation
from boteco_client.screens.lobby import Lobby
from boteco_client.screens.playing import Playing
from boteco_client.screens.result import result
from boteco_client.screens.rules import rules
from boteco_client.screens.shell import Shell
from boteco_client.widgets.controls import icon_button


class TableScreen:
    def __init__(self, shell: Shell, typed_code: str) -> None:
        self._shell, self._typed_code = shell, typed_code
        self._playing: Playing | None = None
        self._is_reading_rules = False
        self._follow()

    def view(self) -> ft.Control:
        shell, feed = self._shell, self._feed
        if self._refusal is not None and self._refusal.code == "newer_format":
            return outdated(shell, f"/t/{parse_code(self._typed_code)}")
        if self._refusal is not None:
            return dead_end(
                shell, shell.t.refusal(self._refusal), shell.t("action.home"), lambda: shell.go("/")
            )
        if self._invitation is not None:
            return self._invitation.view()
        if feed is None or (table := feed.playback.table) is None:
            return waiting(shell)
        if feed.playback.public is None:
            return Lobby(shell, table).view()
        if self._is_reading_rules:
            return rules(shell, table, self._toggle_rules)
        playing = self._playing_at(table)
        if table.status == "finished" and not feed.playback.waiting and not feed.is_resting:
            return result(shell, table, playing.layout)
        help_ = icon_button(ft.Icons.HELP_OUTLINE, shell.t("table.rules"), self._toggle_rules)
        bar = home_bar(shell, title_of(shell.t, table), help_)
        return ft.Column([bar, playing.view()], key="table", spacing=0)

    def _follow(self) -> None:
        self._feed: Feed | None = None
        self._invitation: Invitation | None = None
        self._refusal: Refusal | None = None
        self._shell.spawn(self._run_feed())

    async def _run_feed(self) -> None:
        try:
            code = parse_code(self._typed_code)
            await self._shell.signed_in()
            self._feed = Feed(
                self._shell.backend,
                code,
                pause_after=self._pause_after,
                changed=self._shell.repaint,
            )
            await self._feed.run()
        except Forbidden:
            self._invitation = Invitation(self._shell, code, on_joined=self._follow)
        except Refusal as refusal:
            self._refusal = refusal

    def _pause_after(self, event: Json) -> float:
        assert self._feed is not None and self._feed.playback.table is not None
        pauses = self._playing_at(self._feed.playback.table).layout.pauses
        return pauses.get(event["type"], 0.5) * self._shell.site.pace

    def _playing_at(self, table: TableDocument) -> Playing:
        if self._playing is None:
            assert self._feed is not None
            self._playing = Playing(self._shell, self._feed, table.game)
        return self._playing

    def _toggle_rules(self) -> None:
        self._is_reading_rules = not self._is_reading_rules
        self._shell.repaint()
