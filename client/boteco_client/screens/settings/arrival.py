"""What a one-time link shows. It asks first, so that a link's preview does not use it up."""

import flet as ft

from boteco_client.backends.protocol import DeviceLinks
from boteco_client.screens.frames import dead_end
from boteco_client.session.guest_places import find_places
from boteco_client.shell import Screen, Shell
from boteco_client.widgets.taps import Do


class Arrival(Screen):
    def __init__(self, shell: Shell, ticket: str) -> None:
        self._shell, self._ticket = shell, ticket

    def view(self) -> ft.Control:
        t = self._shell.t
        redeem = Do(self._shell.account.start, self._redeem)
        return dead_end(self._shell, t("account.arriving"), t("account.continue"), redeem)

    async def _redeem(self) -> None:
        shell = self._shell
        if isinstance(links := shell.connection.backend, DeviceLinks):
            places = await find_places(shell.connection)
            await shell.account.sign_in(lambda: links.redeem(self._ticket), places)
            shell.notices.say(shell.t("account.arrived"))
        shell.navigation.go("/")
