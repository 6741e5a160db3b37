"""Taking your seats to another device: by e-mail on Firebase, by a one-time link otherwise."""

import re
from functools import partial

import flet as ft

from boteco_client.backends.protocol import DeviceLinks, EmailAccounts
from boteco_client.state.context import Shell
from boteco_client.state.device import Draft
from boteco_client.state.guest_handover import find_places
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import dead_end
from boteco_client.ui.screens.sharing import share
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button, field
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import heading, hint, named, text

_INVITATION = re.compile(r"/[tc]/[^\W_]+")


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


def sign_out_button(shell: Shell, label: str) -> ft.Control:
    return button(label, Do(shell.account.start, _sign_out, shell))


async def _sign_out(shell: Shell) -> None:
    t, has_email = shell.t, isinstance(shell.connection.backend, EmailAccounts)
    warnings = [
        t("account.erases_games" if shell.device_connection else "account.erases"),
        t("account.account_stays" if has_email else "account.needs_link"),
    ]
    if await shell.notices.ask(" ".join(warnings), t("account.erase")):
        await shell.account.sign_out()


class EmailForm:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._start = shell, shell.account.start
        self._email, self._password = Draft(), Draft()

    def fields(self) -> list[ft.Control]:
        t = self._shell.t
        return [
            row(field(t("account.email"), self._email, keyboard_type=ft.KeyboardType.EMAIL)),
            row(field(t("account.password"), self._password, password=True)),
        ]

    def add_button(self, accounts: EmailAccounts) -> ft.Control:
        add = Do(self._start, self._add, accounts)
        return button(self._shell.t("account.add"), add, primary=True)

    def sign_in_button(self, accounts: EmailAccounts, *, primary: bool = False) -> ft.Control:
        sign_in = Do(self._start, self._sign_in, accounts)
        return button(self._shell.t("account.sign_in"), sign_in, primary=primary)

    def reset_button(self, accounts: EmailAccounts) -> ft.Control:
        return button(self._shell.t("account.reset"), Do(self._start, self._reset, accounts))

    @property
    def _typed(self) -> tuple[str, str]:
        return self._email.text.strip(), self._password.text

    async def _add(self, accounts: EmailAccounts) -> None:
        if not self._shell.connection.identity.email:  # A second tap can come before the paint.
            await self._shell.account.become(partial(accounts.add_email, *self._typed))
            self._email, self._password = Draft(), Draft()

    async def _sign_in(self, accounts: EmailAccounts) -> None:
        shell = self._shell
        if shell.connection.identity.email:
            return
        places, route = await find_places(shell.connection), shell.navigation.route
        has_places = places.tables or places.clubs
        if has_places and not await shell.is_sure("account.games_stay", "account.go_on"):
            return
        await shell.account.sign_in(partial(accounts.sign_in_with_email, *self._typed), places)
        shell.notices.say(shell.t("account.signed_in", email=shell.connection.identity.email))
        if "then" in route.query:
            invitation = _INVITATION.match(route.query["then"])
            shell.navigation.go(invitation[0] if invitation else "/")

    async def _reset(self, accounts: EmailAccounts) -> None:
        identity = self._shell.connection.identity
        async with identity.waiting():
            await accounts.reset_password(identity.email or self._typed[0])
        self._shell.notices.say(self._shell.t("account.reset_sent"))


class AccountPanel:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._identity = shell, shell.connection.identity
        self._form = EmailForm(shell)
        self._link: str | None = None

    def view(self) -> ft.Control:
        t, backend = self._shell.t, self._shell.connection.backend
        if isinstance(backend, EmailAccounts):
            parts = self._by_email(backend)
        else:
            assert isinstance(backend, DeviceLinks)
            parts = self._by_link(backend)
        follows = (
            "account.follows_but_games" if self._shell.device_connection else "account.follows"
        )
        return panel(heading(t("account.title")), *parts, hint(t(follows)))

    def sign_in_view(self) -> ft.Control:
        """For someone who has said that they have an account."""
        form, backend = self._form, self._shell.connection.backend
        if self._identity.email or not isinstance(backend, EmailAccounts):
            return self.view()
        buttons = form.sign_in_button(backend, primary=True), form.reset_button(backend)
        return panel(heading(self._shell.t("account.welcome_back")), *form.fields(), *buttons)

    def _by_email(self, accounts: EmailAccounts) -> list[ft.Control]:
        t, form = self._shell.t, self._form
        if email := self._identity.email:
            sign_out = sign_out_button(self._shell, t("account.sign_out"))
            return [
                text(t("account.signed_in", email=email)),
                sign_out,
                form.reset_button(accounts),
            ]
        return [
            hint(t("account.guest")),
            *form.fields(),
            form.add_button(accounts),
            form.sign_in_button(accounts),
            form.reset_button(accounts),
        ]

    def _by_link(self, links: DeviceLinks) -> list[ft.Control]:
        shell, t = self._shell, self._shell.t
        return [
            hint(t("account.link_help")),
            button(t("account.make_link"), Do(shell.account.start, self._make_link, links)),
            *(share(shell, self._link, self._link) if self._link else []),
            sign_out_button(shell, t("account.sign_out")),
        ]

    async def _make_link(self, links: DeviceLinks) -> None:
        async with self._identity.waiting():
            with self._shell.connection.minding_identity():
                ticket = await links.make_ticket(self._shell.device.looks)
        self._link = self._shell.navigation.link(f"/device/{ticket}")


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
