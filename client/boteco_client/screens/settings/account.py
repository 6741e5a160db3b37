"""Taking your seats to another device: by e-mail on Firebase, by a one-time link otherwise."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

import flet as ft

from boteco.refusals import Unavailable
from boteco_client.backends.protocol import DeviceLinks, EmailAccounts
from boteco_client.screens.sharing import share
from boteco_client.session.connection import Line
from boteco_client.session.device import Draft
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import panel, row
from boteco_client.widgets.controls import button, field
from boteco_client.widgets.lettering import heading, hint, text
from boteco_client.widgets.taps import Do

_SECONDS_TO_LOOK = 5


def email_offer(shell: Shell) -> list[ft.Control]:
    """For a guest who has just finished a game, until they answer."""
    t, connection = shell.t, shell.connection
    is_guest = isinstance(connection.backend, EmailAccounts) and not connection.identity.email
    if not is_guest or shell.device.profile.declined_email:
        return []
    answers = row(
        button(t("account.offer"), Do(shell.navigation.go, "/account"), expand=True),
        button(t("action.not_now"), Do(shell.device.remember, declined_email=True), expand=True),
    )
    return [panel(hint(t("account.at_risk")), answers)]


class AccountPanel:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._identity = shell, shell.connection.identity
        self._email, self._password = Draft(), Draft()
        self._link: str | None = None

    def view(self) -> ft.Control:
        backend, title = self._shell.connection.backend, heading(self._shell.t("account.title"))
        if isinstance(backend, EmailAccounts):
            return panel(title, *self._by_email(backend))
        assert isinstance(backend, DeviceLinks)
        return panel(title, *self._by_link(backend))

    def _by_email(self, accounts: EmailAccounts) -> list[ft.Control]:
        t = self._shell.t
        forgot = button(t("account.reset"), Do(self._reset, accounts))
        if email := self._identity.email:
            sign_out = button(t("account.sign_out"), self._identity.sign_out)
            return [text(t("account.signed_in", email=email)), sign_out, forgot]
        return [
            hint(t("account.guest")),
            row(field(t("account.email"), self._email, keyboard_type=ft.KeyboardType.EMAIL)),
            row(field(t("account.password"), self._password, password=True)),
            button(t("account.add"), Do(self._submit, accounts.add_email), primary=True),
            button(t("account.sign_in"), Do(self._sign_in, accounts)),
            forgot,
        ]

    def _by_link(self, links: DeviceLinks) -> list[ft.Control]:
        t = self._shell.t
        return [
            hint(t("account.link_help")),
            button(t("account.make_link"), Do(self._make_link, links)),
            *(share(self._shell, self._link, self._link) if self._link else []),
        ]

    async def _submit(self, action: Callable[[str, str], Awaitable[str]]) -> None:
        await self._identity.become(lambda: action(self._email.text.strip(), self._password.text))
        self._email, self._password = Draft(), Draft()

    async def _sign_in(self, accounts: EmailAccounts) -> None:
        t, ask = self._shell.t, self._shell.notices.ask
        if not await self._may_have_games() or await ask(
            t("account.games_stay"), t("account.go_on")
        ):
            await self._submit(accounts.sign_in_with_email)

    async def _may_have_games(self) -> bool:
        line = Line(self._shell.connection)
        with suppress(Unavailable, TimeoutError), line.open():
            async with (
                asyncio.timeout(_SECONDS_TO_LOOK),
                aclosing(line.watch_list("tables")) as lists,
            ):
                return bool(await anext(lists))
        return True

    async def _reset(self, accounts: EmailAccounts) -> None:
        async with self._identity.waiting():
            await accounts.reset_password(self._identity.email or self._email.text.strip())
        self._shell.notices.say(self._shell.t("account.reset_sent"))

    async def _make_link(self, links: DeviceLinks) -> None:
        async with self._identity.waiting():
            ticket = await links.make_ticket(self._shell.device.name.text)
        self._link = self._shell.navigation.link(f"/device/{ticket}")
