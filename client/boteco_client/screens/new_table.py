"""Naming a table and choosing its house rules."""

from functools import partial

import flet as ft

from boteco.model import Json
from boteco_client.games.setup import setup_for
from boteco_client.screens.table_settings import DEFAULTS, table_settings
from boteco_client.shell import Shell
from boteco_client.widgets.controls import (
    Handler,
    button,
    field,
    icon_button,
    page,
    panel,
    row,
    top_bar,
)


class NewTable:
    def __init__(self, shell: Shell, game: str, host: Json, on_back: Handler) -> None:
        self._shell, self._game, self._host, self._on_back = shell, game, host, on_back
        self._title = field(shell.t("new_table.title"))
        self._setup = setup_for(shell, game)
        self._options: Json = {}
        self._settings: Json = dict(DEFAULTS)

    async def prepare(self) -> None:
        self._options = await self._setup.suggested()

    def view(self) -> ft.Control:
        shell, t = self._shell, self._shell.t
        back = icon_button(ft.Icons.ARROW_BACK, t("action.back"), self._on_back)
        create = button(
            t("new_table.open"), lambda: shell.spawn(self._create()), primary=True, expand=True
        )
        return self._setup.page() or page(
            "new-table",
            shell.size[0],
            [
                panel(row(self._title)),
                self._setup.form(self._options, partial(self._choose, self._options)),
                table_settings(t, self._settings, partial(self._choose, self._settings)),
            ],
            bar=top_bar(back, t(f"{self._game}.title")),
            foot=row(create),
        )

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
