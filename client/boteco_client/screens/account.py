"""Taking your seats to another device: by e-mail on Firebase, by a one-time link otherwise."""

from collections.abc import Awaitable, Callable

import flet as ft

from boteco_client.backends.protocol import DeviceLinks, EmailAccounts
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import panel, row
from boteco_client.widgets.controls import Handler, button, field
from boteco_client.widgets.lettering import heading, hint, text
from boteco_client.widgets.sharing import share


class AccountPanel:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._email, self._password = (
            field(shell.t("account.email")),
            field(shell.t("account.password")),
        )
        self._email.keyboard_type, self._password.password = ft.KeyboardType.EMAIL, True
        self._link: str | None = None
        shell.spawn(shell.signed_in())

    def view(self) -> ft.Control:
        backend, title = self._shell.backend, heading(self._shell.t("account.title"))
        if isinstance(backend, EmailAccounts):
            return panel(title, *self._by_email(backend))
        assert isinstance(backend, DeviceLinks)
        return panel(title, *self._by_link(backend))

    def _by_email(self, accounts: EmailAccounts) -> list[ft.Control]:
        t = self._shell.t

        def with_form(action: Callable[[str, str], Awaitable[str]]) -> Handler:
            return self._becoming(lambda: action(self._email.value.strip(), self._password.value))

        async def reset() -> None:
            await accounts.reset_password(accounts.email or self._email.value.strip())
            self._shell.notify(t("account.reset_sent"))

        forgot = button(t("account.reset"), lambda: self._shell.spawn(reset()))
        if accounts.email:
            sign_out = button(t("account.sign_out"), self._becoming(accounts.sign_out))
            return [text(t("account.signed_in", email=accounts.email)), sign_out, forgot]
        return [
            hint(t("account.guest")),
            row(self._email),
            row(self._password),
            button(t("account.add"), with_form(accounts.add_email), primary=True),
            button(t("account.sign_in"), with_form(accounts.sign_in_with_email)),
            forgot,
        ]

    def _by_link(self, links: DeviceLinks) -> list[ft.Control]:
        shell, t = self._shell, self._shell.t

        async def make() -> None:
            await shell.signed_in()
            self._link = shell.link(f"/device/{await links.make_ticket()}")

        made = share(t, self._link, shell.notify) if self._link else []
        return [
            hint(t("account.link_help")),
            button(t("account.make_link"), lambda: shell.spawn(make())),
            *made,
        ]

    def _becoming(self, action: Callable[[], Awaitable[str]]) -> Handler:
        async def become() -> None:
            await self._shell.signed_in()
            await self._shell.store(self._shell.site.credential_key, await action())

        return lambda: self._shell.spawn(become())
