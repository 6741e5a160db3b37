"""What a one-time link shows. It asks first, so that a link's preview does not use it up."""

import flet as ft

from boteco_client.backends.protocol import DeviceLinks
from boteco_client.screens.frames import dead_end
from boteco_client.shell import Screen, Shell


class Arrival(Screen):
    def __init__(self, shell: Shell, ticket: str) -> None:
        self._shell, self._ticket = shell, ticket

    def view(self) -> ft.Control:
        t = self._shell.t
        return dead_end(self._shell, t("account.arriving"), t("account.continue"), self._redeem)

    async def _redeem(self) -> None:
        connection = self._shell.connection
        if isinstance(links := connection.backend, DeviceLinks):
            await connection.identity.become(lambda: links.redeem(self._ticket))
        self._shell.navigation.go("/")
