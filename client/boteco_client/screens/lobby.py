"""Before the game: the invitation, the seats and the house rules."""

from functools import partial

import flet as ft

from boteco.games.registry import game_named
from boteco.tables.codes import spaced
from boteco.tables.documents import TableDocument
from boteco_client.games.setup import Setup
from boteco_client.screens.frames import home_bar, title_of
from boteco_client.screens.roster import Roster
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.controls import (
    button,
    chalkboard,
    column,
    heading,
    hint,
    named,
    page,
)


class Lobby:
    def __init__(self, shell: Shell, table: TableDocument, roster: Roster, setup: Setup) -> None:
        self._roster, self._setup = roster, setup
        self._shell, self._t, self._table = shell, shell.t, table
        self._game = game_named(table.game)
        self._is_host = table.host == shell.backend.uid

    def view(self) -> ft.Control:
        t, table = self._t, self._table
        choose = self._set_option if self._is_host else None
        return self._setup.page() or page(
            "lobby",
            self._shell.size[0],
            [self._invitation(), self._roster.view(table), self._setup.form(table.options, choose)],
            bar=home_bar(self._shell, title_of(t, table)),
            foot=self._readiness(),
        )

    def _invitation(self) -> ft.Control:
        t, code = self._t, spaced(self._table.code)
        link = self._shell.link(f"/t/{self._table.code}")
        copy = button(
            t("lobby.copy"), lambda: self._shell.notify(t("lobby.copied")), icon=ft.Icons.LINK
        )
        copy.action = ft.CopyToClipboard(link)
        return chalkboard(
            named(t("lobby.code", code=code), heading(code, theme.TITLE + 8, centered=True)),
            hint(t("lobby.share", link=link), centered=True),
            copy,
        )

    def _readiness(self) -> ft.Control:
        t, table = self._t, self._table
        missing = (table.fixed_seats or self._game.players[0]) - len(table.seats)
        status = t("lobby.missing", count=missing) if missing > 0 else t("lobby.starts_when_ready")
        if table.fixed_seats:
            return hint(status, centered=True)
        ready = all(seat.ready for seat in table.seats if seat.uid == self._shell.backend.uid)
        label = t("lobby.unready") if ready else t("lobby.ready")
        toggle = button(
            label, partial(self._roster.send, "ready", ready=not ready), primary=not ready
        )
        return column(hint(status, centered=True), toggle, gap=4)

    def _set_option(self, option: str, value: object) -> None:
        self._roster.send("set_options", options={option: value})
