"""Naming a table and choosing its house rules."""

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco_client.screens.shell import Shell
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
from boteco_client.widgets.options import options_form


class NewTable:
    def __init__(self, shell: Shell, game: str, host: Json, on_back: Handler) -> None:
        self._shell, self._game, self._host, self._on_back = shell, game, host, on_back
        self._title = field(shell.t("new_table.title"))
        self._options = game_named(game).parse_options({}).to_json()

    def view(self) -> ft.Control:
        shell, t = self._shell, self._shell.t
        back = icon_button(ft.Icons.ARROW_BACK, t("action.back"), self._on_back)
        create = button(
            t("new_table.open"), lambda: shell.spawn(self._create()), primary=True, expand=True
        )
        return page(
            "new-table",
            shell.size[0],
            [panel(row(self._title)), options_form(t, self._game, self._options, self._choose)],
            bar=top_bar(back, t(f"{self._game}.title")),
            foot=row(create),
        )

    def _choose(self, option: str, value: object) -> None:
        self._options[option] = value
        self._shell.repaint()

    async def _create(self) -> None:
        created = await self._shell.send(
            "create", game=self._game, title=self._title.value, options=self._options, **self._host
        )
        self._shell.go(f"/t/{created['table']}")
