"""What stands in for every screen while the device is between one person and the next."""

import flet as ft

from boteco_client.backends.protocol import EmailAccounts
from boteco_client.screens.settings.account import EmailForm, sign_out_button
from boteco_client.shell import Screen, Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import page, panel, row
from boteco_client.widgets.controls import button
from boteco_client.widgets.lettering import heading, hint, named, text
from boteco_client.widgets.taps import Do


class Blocked(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._form = shell, EmailForm(shell)

    def view(self) -> ft.Control:
        shell = self._shell
        sign = heading("Boteco", theme.TITLE, theme.ACCENT, centered=True)
        controls = [ft.Container(height=theme.GAP), sign, panel(*self._parts())]
        return page("blocked", shell.device.size[0], controls)

    def _parts(self) -> list[ft.Control]:
        t, account, backend = self._shell.t, self._shell.account, self._shell.connection.backend
        if account.blocked_by == "erased":
            go_on = button(t("account.as_guest"), Do(account.start, self._go_home), primary=True)
            return [_news(t("refusal.account_deleted")), hint(t("account.erased")), go_on]
        if account.blocked_by == "locked" and isinstance(backend, EmailAccounts):
            return [
                _news(t("account.locked")),
                hint(t("account.locked_help")),
                *self._form.fields(),
                self._form.sign_in_button(backend, primary=True),
                self._form.reset_button(backend),
                sign_out_button(self._shell, t("account.as_guest")),
            ]
        is_deleting = account.blocked_by != "signing_out"
        doing = _news(t("my_data.deleting" if is_deleting else "account.signing_out"))
        if account.refusal:
            retry = button(t("action.retry"), account.check, primary=True)
            return [doing, hint(t.refusal(account.refusal)), retry]
        return [doing, row(ft.ProgressRing(width=16, height=16, stroke_width=2), centered=True)]

    async def _go_home(self) -> None:
        self._shell.navigation.go("/")
        await self._shell.account.acknowledge_deletion()


def _news(words: str) -> ft.Control:
    return named(words, text(words, bold=True), live=True)
