"""One table's link. Its documents decide which screen that is, so a reload loses nothing."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco.refusals import Forbidden, Refusal
from boteco.tables.codes import parse_code
from boteco_client.games.setup import Setup, setup_for
from boteco_client.live.feed import Feed
from boteco_client.screens.frames import dead_end, home_bar, outdated, title_of, waiting
from boteco_client.screens.invitation import Invitation
from boteco_client.screens.lobby import Lobby
from boteco_client.screens.playing import Playing
from boteco_client.screens.result import result
from boteco_client.screens.roster import Roster
from boteco_client.screens.sheets import rules, sheet
from boteco_client.shell import Shell
from boteco_client.widgets.controls import icon_button


@dataclass(frozen=True)
class _Parts:
    """What keeps state for as long as the table has this game."""

    game: str
    roster: Roster
    setup: Setup
    playing: Playing


class TableScreen:
    def __init__(self, shell: Shell, typed_code: str) -> None:
        self._shell, self._typed_code = shell, typed_code
        self._parts: _Parts | None = None
        self._sheet: str | None = None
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
        if self._parts is None or self._parts.game != table.game:
            setup, playing = setup_for(shell, table.game), Playing(shell, feed, table.game)
            self._parts = _Parts(table.game, Roster(shell, table.code), setup, playing)
        t, parts = shell.t, self._parts
        if feed.playback.public is None:
            return Lobby(shell, table, parts.roster, parts.setup).view()
        close = partial(self._open_sheet, None)
        if self._sheet == "rules":
            return sheet(
                shell,
                t("table.rules"),
                [rules(t, table.game), parts.setup.form(table.options, None)],
                close,
            )
        if self._sheet == "people":
            return sheet(shell, t("table.people"), [parts.roster.view(table)], close)
        is_over = table.status == "finished" and not feed.playback.waiting and not feed.is_resting
        if is_over and not game_named(table.game).party:
            return result(shell, table, parts.playing.layout)
        bar = home_bar(
            shell,
            title_of(t, table),
            icon_button(
                ft.Icons.GROUP_OUTLINED, t("table.people"), partial(self._open_sheet, "people")
            ),
            icon_button(
                ft.Icons.HELP_OUTLINE, t("table.rules"), partial(self._open_sheet, "rules")
            ),
        )
        return ft.Column([bar, parts.playing.view()], key="table", spacing=0)

    def _follow(self) -> None:
        self._feed: Feed | None = None
        self._parts = None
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
        pauses = self._parts.playing.layout.pauses if self._parts else {}
        return pauses.get(event["type"], 0.5) * self._shell.site.pace

    def _open_sheet(self, name: str | None) -> None:
        self._sheet = name
        self._shell.repaint()
