"""What a table's link shows to someone who is not seated there."""

from collections.abc import Callable

import flet as ft

from boteco.tables.codes import spaced
from boteco_client.screens.frames import home_bar
from boteco_client.screens.identity import IdentityForm
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import page
from boteco_client.widgets.controls import button
from boteco_client.widgets.lettering import heading, text


class Invitation:
    def __init__(self, shell: Shell, code: str, on_joined: Callable[[], None]) -> None:
        self._shell, self._code, self._on_joined = shell, code, on_joined
        self._identity = IdentityForm(shell, on_submit=lambda: shell.spawn(self._join()))

    def view(self) -> ft.Control:
        shell, t = self._shell, self._shell.t
        return page(
            "invitation",
            shell.size[0],
            [
                heading(t("invitation.title"), theme.TITLE + 4, theme.ACCENT, centered=True),
                text(t("invitation.table", code=spaced(self._code)), centered=True),
                self._identity.view(),
                button(t("invitation.join"), lambda: shell.spawn(self._join()), primary=True),
                button(t("invitation.watch"), lambda: shell.spawn(self._watch())),
            ],
            bar=home_bar(shell, "Boteco"),
        )

    async def _watch(self) -> None:
        await self._shell.send("spectate", table=self._code, name=self._identity.confirm()["name"])
        self._on_joined()

    async def _join(self) -> None:
        await self._shell.send("join", table=self._code, **self._identity.confirm())
        self._on_joined()
