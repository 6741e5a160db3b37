"""This device's preferences, and the player's account."""

import flet as ft

from boteco_client.screens.account import AccountPanel
from boteco_client.screens.frames import home_bar
from boteco_client.shell import Shell
from boteco_client.widgets.controls import page


class Settings:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._account = shell, AccountPanel(shell)

    def view(self) -> ft.Control:
        shell = self._shell
        return page(
            "settings",
            shell.size[0],
            [self._account.view()],
            bar=home_bar(shell, shell.t("settings.title")),
        )
