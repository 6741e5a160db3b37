"""Naming a table and choosing its house rules. The form is as it was last left."""

from contextlib import suppress

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.commands import Create
from boteco_client.games.setup import setup_for
from boteco_client.screens.frames import waiting
from boteco_client.screens.identity import confirmed_name, identity_form
from boteco_client.screens.table_settings import DEFAULTS, table_settings
from boteco_client.shell import Screen, Shell
from boteco_client.widgets.boxes import page, panel, row, top_bar
from boteco_client.widgets.controls import alert, button, field, icon_button, stepper
from boteco_client.widgets.taps import Do


class NewTable(Screen):
    def __init__(self, shell: Shell, game: str) -> None:
        self._shell, self._game, self._setup = shell, game_named(game), setup_for(shell, game)
        self._title, self._asks_name = shell.device.draft("title"), not shell.device.name.text
        self._last = shell.device.profile.forms.get(game, {})
        self._options: Json = {}
        defaults = DEFAULTS | {"seats": self._game.default_seats}
        self._settings: Json = {
            k: self._last.get("settings", {}).get(k, v) for k, v in defaults.items()
        }

    async def run(self) -> None:
        if not self._options:
            self._options = await self._setup.suggested()
            with suppress(Refusal):  # Another release may have had other options.
                self._game.parse_options(as_left := self._options | self._last.get("options", {}))
                self._options = as_left

    def view(self) -> ft.Control:
        shell, t, game = self._shell, self._shell.t, self._game.name
        if not self._options:
            return waiting(shell)
        choose = Do(self._choose, self._options)
        back = icon_button(ft.Icons.ARROW_BACK, t("action.back"), Do(shell.navigation.go, "/"))
        return self._setup.sheet(choose) or page(
            "new-table",
            shell.device.size[0],
            [
                *([alert(self._setup.problem)] if self._setup.problem else []),
                *([identity_form(shell)] if self._asks_name else []),
                panel(row(field(t("new_table.title"), self._title)), *self._seats()),
                self._setup.form(self._options, choose),
                table_settings(t, game, self._settings, Do(self._choose, self._settings)),
            ],
            bar=top_bar(back, t(f"{game}.title")),
            foot=row(button(t("new_table.open"), self._create, primary=True, expand=True)),
        )

    def _seats(self) -> list[ft.Control]:
        t, seats = self._shell.t, self._settings["seats"]
        if seats is None:
            return []
        label, about = t("table.people"), t("new_table.seats_help")
        choose = Do(self._choose, self._settings, "seats")
        return [stepper(t, label, about, seats, self._game.players, choose)]

    def _choose(self, values: Json, name: str, value: object) -> None:
        values[name] = value
        kept_apart = self._game.secrets.names if self._game.secrets else ()
        options = {key: each for key, each in self._options.items() if key not in kept_apart}
        form = {"options": options, "settings": dict(self._settings)}
        self._shell.device.keep("forms", self._game.name, form)

    async def _create(self) -> None:
        shell = self._shell
        create = Create(
            game=self._game.name,
            name=confirmed_name(shell),
            color=shell.device.profile.color,
            title=self._title.text,
            options=self._options,
            **self._settings,
        )
        shell.navigation.go(f"/t/{(await shell.send(create))['table']}")
