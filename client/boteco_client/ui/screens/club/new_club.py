"""Naming a club: a new one, or the people of a finished table."""

import flet as ft

from boteco.clubs.commands import CreateClub
from boteco.core.errors import Refusal
from boteco_client.state.context import Shell
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import back_bar
from boteco_client.ui.screens.profile import identity_form, looks
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button, field
from boteco_client.ui.widgets.text import hint, text


class NewClub(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._table = shell, shell.navigation.route.query.get("table")
        self._title, self._asks_name = shell.device.draft("club"), not shell.device.name.text

    def view(self) -> ft.Control:
        shell, t = self._shell, self._shell.t
        form = panel(
            text(t("club.new.pitch")),
            row(field(t("club.new.name"), self._title, self._create)),
            hint(t("club.new.with_table" if self._table else "club.new.then_share")),
        )
        return page(
            "new-club",
            shell.device.size[0],
            [*([identity_form(shell)] if self._asks_name else []), form],
            bar=back_bar(shell, t("club.new.title")),
            foot=row(button(t("club.new.create"), self._create, primary=True, expand=True)),
        )

    async def _create(self) -> None:
        shell, zone = self._shell, self._shell.services.time_zone
        create = CreateClub(
            title=self._title.text, time_zone=zone, table=self._table, **looks(shell)
        )
        try:
            answer = await shell.send(create)
        except Refusal as refusal:
            if refusal.code != "bad_time_zone":  # Some browsers name a zone that does not exist.
                raise
            shell.notices.say("")
            answer = await shell.send(create.replace(time_zone="UTC"))
        self._title.replace()
        shell.navigation.go(f"/c/{answer['club']}")
