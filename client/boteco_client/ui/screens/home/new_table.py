"""Naming a table and choosing its house rules."""

import flet as ft

from boteco.games.registry import get_game
from boteco.tables.commands import Create
from boteco_client.state.context import Shell
from boteco_client.ui.games.setup import Company
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import back_bar, waiting
from boteco_client.ui.screens.home.form import Form
from boteco_client.ui.screens.profile import identity_form, looks
from boteco_client.ui.screens.table_settings import DEFAULTS, table_settings
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import alert, button, field, stepper
from boteco_client.ui.widgets.options import set_one
from boteco_client.ui.widgets.taps import Do

_USUAL_COMPANY = Company(people=4)


class NewTable(Screen):
    def __init__(self, shell: Shell, game: str) -> None:
        defaults = DEFAULTS | {"seats": get_game(game).default_seats}
        self._shell, self._form = shell, Form(shell, game, game, defaults)
        self._title, self._asks_name = shell.device.draft("title"), not shell.device.name.text

    async def run(self) -> None:
        await self._form.load()

    def view(self) -> ft.Control:
        shell, t, form = self._shell, self._shell.t, self._form
        if not form.options:
            return waiting(shell)
        return form.setup.sheet(form.choose_options) or page(
            "new-table",
            shell.device.size[0],
            [
                *([alert(form.setup.problem)] if form.setup.problem else []),
                *([identity_form(shell)] if self._asks_name else []),
                panel(row(field(t("new_table.title"), self._title)), *self._seats()),
                form.setup.form(form.options, form.choose_options, _USUAL_COMPANY),
                table_settings(shell, form.game.name, form.settings, form.choose_settings),
            ],
            bar=back_bar(shell, t(f"{form.game.name}.title")),
            foot=row(button(t("new_table.open"), self._create, primary=True, expand=True)),
        )

    def _seats(self) -> list[ft.Control]:
        t, form = self._shell.t, self._form
        if (seats := form.settings["seats"]) is None:
            return []
        label, about = t("table.people"), t("new_table.seats_help")
        choose = Do(set_one, form.choose_settings, "seats")
        return [stepper(t, label, about, seats, form.game.players, choose)]

    async def _create(self) -> None:
        shell, form = self._shell, self._form
        create = Create(
            game=form.game.name,
            title=self._title.text,
            options=form.options,
            **looks(shell),
            **form.settings,
        )
        shell.navigation.go(shell.table_address((await shell.send(create))["table"]))
