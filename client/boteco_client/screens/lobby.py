"""Before the game: the invitation, the seats and the house rules."""

from functools import partial

import flet as ft

from boteco.games.registry import GAMES, game_named
from boteco.tables.codes import spaced
from boteco.tables.documents import TableDocument
from boteco_client.games.setup import Setup
from boteco_client.screens.roster import Roster
from boteco_client.screens.table_settings import DEFAULTS, table_settings
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, page, panel, wrapped
from boteco_client.widgets.controls import button, choice
from boteco_client.widgets.lettering import heading, hint, named
from boteco_client.widgets.sharing import share


class Lobby:
    def __init__(self, shell: Shell, table: TableDocument, roster: Roster, setup: Setup) -> None:
        self._roster, self._setup = roster, setup
        self._shell, self._t, self._table = shell, shell.t, table
        self._game = game_named(table.game)
        self._is_host = table.host == shell.backend.uid

    def view(self, bar: ft.Control) -> ft.Control:
        t, table = self._t, self._table
        settings = {name: getattr(table, name) for name in DEFAULTS}
        parts = [
            self._invitation(),
            self._roster.view(table),
            self._setup.form(table.options, self._set_option if self._is_host else None),
            table_settings(t, settings, self._configure if self._is_host else None),
            *([self._games()] if self._is_host else []),
        ]
        return self._setup.page() or page(
            "lobby", self._shell.size[0], parts, bar=bar, foot=self._readiness()
        )

    def _invitation(self) -> ft.Control:
        shell, t, code = self._shell, self._t, spaced(self._table.code)
        return chalkboard(
            named(t("lobby.code", code=code), heading(code, theme.TITLE + 6, centered=True)),
            *share(t, shell.link(f"/t/{self._table.code}"), shell.notify),
        )

    def _games(self) -> ft.Control:
        t, current = self._t, self._table.game
        games = (
            choice(
                t(f"{game}.title"),
                partial(self._configure, "game", game),
                chosen=game == current,
                expand=False,
            )
            for game in GAMES
        )
        return panel(heading(t("lobby.game")), wrapped(*games))

    def _configure(self, setting: str, value: object) -> None:
        self._roster.send("configure", **{setting: value})

    def _readiness(self) -> ft.Control:
        t, table = self._t, self._table
        missing = (table.fixed_seats or self._game.players[0]) - len(table.seats)
        status = t("lobby.missing", count=missing) if missing > 0 else t("lobby.starts_when_ready")
        if me := next((s for s in table.spectators if s.uid == self._shell.backend.uid), None):
            sit = partial(self._roster.send, "join", name=me.name, color=self._shell.profile.color)
            return column(
                hint(status, centered=True), button(t("invitation.join"), sit, primary=True), gap=4
            )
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
