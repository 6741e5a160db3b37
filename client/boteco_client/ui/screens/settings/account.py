"""The account's screens: e-mail sign-in on Firebase, one-time links, and signing out."""

import re
from functools import partial

import flet as ft

from boteco_client.backends.protocol import EmailAccounts
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.device import TextDraft
from boteco_client.state.guest_handover import find_memberships
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.settings.device_links import LinkMaker
from boteco_client.ui.screens.settings.transfer import transfer_buttons
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button, field
from boteco_client.ui.widgets.text import heading, muted, semantics, text

_INVITATION = re.compile(r"/[tc]/[^\W_]+")


def email_offer(ctx: AppContext) -> list[ft.Control]:
    """Offers an account to a guest who has just finished a game, until they answer."""
    t, connection = ctx.t, ctx.connection
    is_guest = isinstance(connection.backend, EmailAccounts) and not connection.identity.email
    if not is_guest or ctx.device.profile.declined_email:
        return []
    answers = row(
        button(t("account.offer"), Action(ctx.navigation.go, "/account"), expand=True),
        button(
            t("action.not_now"), Action(ctx.device.update_profile, declined_email=True), expand=True
        ),
    )
    return [panel(muted(t("account.at_risk")), answers)]


def sign_out_button(ctx: AppContext, label: str) -> ft.Control:
    return button(label, Action(ctx.account.start, _sign_out, ctx))


async def _sign_out(ctx: AppContext) -> None:
    t, has_email = ctx.t, isinstance(ctx.connection.backend, EmailAccounts)
    warnings = [
        t("account.erases_games" if ctx.device_connection else "account.erases"),
        t("account.account_stays" if has_email else "account.needs_link"),
    ]
    erase = t("account.erase")
    if await ctx.toasts.ask(" ".join(warnings), erase, destructive=erase):
        await ctx.account.sign_out()


class EmailForm:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._start = ctx, ctx.account.start
        self._email, self._password = TextDraft(), TextDraft()

    def for_adding(self, accounts: EmailAccounts) -> list[ft.Control]:
        return self._form("account.add", Action(self._start, self._add, accounts))

    def for_signing_in(self, accounts: EmailAccounts) -> list[ft.Control]:
        return self._form("account.sign_in", Action(self._start, self._sign_in, accounts))

    def sign_in_button(self, accounts: EmailAccounts) -> ft.Control:
        return button(self._ctx.t("account.sign_in"), Action(self._start, self._sign_in, accounts))

    def reset_button(self, accounts: EmailAccounts) -> ft.Control:
        return button(self._ctx.t("account.reset"), Action(self._start, self._reset, accounts))

    def _form(self, label: str, submit: Action) -> list[ft.Control]:
        """Returns the fields and their main button, which Enter also presses."""
        t = self._ctx.t
        return [
            row(field(t("account.email"), self._email, keyboard_type=ft.KeyboardType.EMAIL)),
            row(field(t("account.password"), self._password, submit, password=True)),
            button(t(label), submit, primary=True),
        ]

    @property
    def _typed(self) -> tuple[str, str]:
        return self._email.text.strip(), self._password.text

    async def _add(self, accounts: EmailAccounts) -> None:
        if not self._ctx.connection.identity.email:  # A second tap can come before the paint.
            await self._ctx.account.switch_user(partial(accounts.add_email, *self._typed))
            self._email, self._password = TextDraft(), TextDraft()

    async def _sign_in(self, accounts: EmailAccounts) -> None:
        ctx = self._ctx
        if ctx.connection.identity.email:
            return
        memberships, route = await find_memberships(ctx.connection), ctx.navigation.route
        has_memberships = memberships.tables or memberships.clubs
        if has_memberships and not await ctx.confirm(
            "account.games_stay", "account.go_on", is_destructive=False
        ):
            return
        await ctx.account.sign_in(partial(accounts.sign_in_with_email, *self._typed), memberships)
        ctx.toasts.show(ctx.t("account.signed_in", email=ctx.connection.identity.email))
        if "then" in route.query:
            invitation = _INVITATION.match(route.query["then"])
            ctx.navigation.go(invitation[0] if invitation else "/")

    async def _reset(self, accounts: EmailAccounts) -> None:
        identity = self._ctx.connection.identity
        async with identity.account_request():
            await accounts.reset_password(identity.email or self._typed[0])
        self._ctx.toasts.show(self._ctx.t("account.reset_sent"))


class AccountPanel:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._identity = ctx, ctx.connection.identity
        self._form = EmailForm(ctx)
        self._maker = LinkMaker(ctx)

    def view(self) -> ft.Control:
        t, backend = self._ctx.t, self._ctx.connection.backend
        if isinstance(backend, EmailAccounts):
            parts = self._by_email(backend)
        else:
            parts = [*self._by_link(), sign_out_button(self._ctx, t("account.sign_out"))]
        follows = "account.follows_but_games" if self._ctx.device_connection else "account.follows"
        return panel(
            heading(t("account.title")), *transfer_buttons(self._ctx), *parts, muted(t(follows))
        )

    def sign_in_view(self) -> ft.Control:
        """Shows only the sign-in form, for someone who has said that they have an account."""
        form, backend = self._form, self._ctx.connection.backend
        if self._identity.email or not isinstance(backend, EmailAccounts):
            return self.view()
        title = heading(self._ctx.t("account.welcome_back"))
        return panel(title, *form.for_signing_in(backend), form.reset_button(backend))

    def _by_email(self, accounts: EmailAccounts) -> list[ft.Control]:
        t, form = self._ctx.t, self._form
        if email := self._identity.email:
            sign_out = sign_out_button(self._ctx, t("account.sign_out"))
            return [
                text(t("account.signed_in", email=email)),
                sign_out,
                form.reset_button(accounts),
            ]
        return [
            muted(t("account.guest")),
            *form.for_adding(accounts),
            form.sign_in_button(accounts),
            form.reset_button(accounts),
            *self._by_link(),
        ]

    def _by_link(self) -> list[ft.Control]:
        paste = button(
            self._ctx.t("transfer.have_link"), Action(self._ctx.navigation.go, "/device")
        )
        return [*self._maker.for_another_device(), paste]


class BlockedScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._form = ctx, EmailForm(ctx)

    def view(self) -> ft.Control:
        ctx = self._ctx
        sign = heading("Boteco", theme.TITLE, theme.ACCENT, centered=True)
        controls = [ft.Container(height=theme.GAP), sign, panel(*self._parts())]
        return page("blocked", ctx.device.size[0], controls)

    def _parts(self) -> list[ft.Control]:
        t, account, backend = self._ctx.t, self._ctx.account, self._ctx.connection.backend
        if account.blocked_by == "erased":
            go_on = button(
                t("account.as_guest"), Action(account.start, self._go_home), primary=True
            )
            return [_announcement(t("refusal.account_deleted")), muted(t("account.erased")), go_on]
        if account.blocked_by == "locked" and isinstance(backend, EmailAccounts):
            return [
                _announcement(t("account.locked")),
                muted(t("account.locked_help")),
                *self._form.for_signing_in(backend),
                self._form.reset_button(backend),
                sign_out_button(self._ctx, t("account.as_guest")),
            ]
        is_deleting = account.blocked_by != "signing_out"
        doing = _announcement(t("my_data.deleting" if is_deleting else "account.signing_out"))
        if account.refusal:
            retry = button(t("action.retry"), account.check, primary=True)
            return [doing, muted(t.refusal(account.refusal)), retry]
        return [doing, row(ft.ProgressRing(width=16, height=16, stroke_width=2), centered=True)]

    async def _go_home(self) -> None:
        self._ctx.navigation.go("/")
        await self._ctx.account.acknowledge_deletion()


def _announcement(words: str) -> ft.Control:
    return semantics(words, text(words, bold=True), live=True)
