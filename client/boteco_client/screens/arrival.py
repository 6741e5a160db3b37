"""What a one-time link shows. It asks first, so that a link's preview does not use it up."""

import flet as ft

from boteco_client.backends.protocol import DeviceLinks
from boteco_client.screens.frames import dead_end
from boteco_client.shell import Shell


class Arrival:
    def __init__(self, shell: Shell, ticket: str) -> None:
        self._shell, self._ticket = shell, ticket

    def view(self) -> ft.Control:
        shell, t = self._shell, self._shell.t
        return dead_end(
            shell, t("account.arriving"), t("account.continue"), lambda: shell.spawn(self._redeem())
        )

    async def _redeem(self) -> None:
        shell = self._shell
        await shell.signed_in()
        if isinstance(shell.backend, DeviceLinks):
            await shell.store(shell.site.credential_key, await shell.backend.redeem(self._ticket))
        shell.go("/")
