"""Naming a table and choosing its house rules."""

from functools import partial

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco_client.games.setup import setup_for
from boteco_client.screens.frames import OneAtATime
from boteco_client.screens.table_settings import DEFAULTS, table_settings
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import page, panel, row, top_bar
from boteco_client.widgets.controls import Handler, button, field, icon_button, stepper


class NewTable:
    def __init__(self, shell: Shell, game: str, host: Json, on_back: Handler) -> None:
        self._shell, self._game, self._host, self._on_back = shell, game, host, on_back
        self._title = field(shell.t("new_table.title"))
        self._setup = setup_for(shell, game)
        self._once = OneAtATime(shell)
        self._options: Json = {}
        self._settings: Json = DEFAULTS | {"seats": game_named(game).default_seats}

    async def prepare(self) -> None:
        self._options = await self._setup.suggested()

    def view(self) -> ft.Control:
        shell, t = self._shell, self._shell.t
        back = icon_button(ft.Icons.ARROW_BACK, t("action.back"), self._on_back)
        create = button(t("new_table.open"), self._once(self._create), primary=True, expand=True)
        return self._setup.page() or page(
            "new-table",
            shell.size[0],
            [
                panel(row(self._title), *self._seats()),
                self._setup.form(self._options, partial(self._choose, self._options)),
                table_settings(t, self._settings, partial(self._choose, self._settings)),
            ],
            bar=top_bar(back, t(f"{self._game}.title")),
            foot=row(create),
        )

    def _seats(self) -> list[ft.Control]:
        t, seats = self._shell.t, self._settings["seats"]
        if seats is None:
            return []
        allowed, choose = (
            game_named(self._game).players,
            partial(self._choose, self._settings, "seats"),
        )
        return [stepper(t, t("table.people"), t("new_table.seats_help"), seats, allowed, choose)]

    def _choose(self, values: Json, name: str, value: object) -> None:
        values[name] = value
        self._shell.repaint()

    async def _create(self) -> None:
        created = await self._shell.send(
            "create",
            game=self._game,
            title=self._title.value,
            options=self._options,
            **self._settings,
            **self._host,
        )
        self._shell.go(f"/t/{created['table']}")
