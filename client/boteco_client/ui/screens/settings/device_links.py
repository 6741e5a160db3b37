"""Making a one-time link that carries the player's identity, and arriving by one."""

import flet as ft

from boteco_client.backends.protocol import DeviceLinks, EmailAccounts
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.state.device import TextDraft
from boteco_client.state.guest_handover import find_memberships
from boteco_client.state.navigation import find_device_link
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar, message_page
from boteco_client.ui.screens.sharing import qr_code
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, page, panel, row
from boteco_client.ui.widgets.controls import button, field, with_client_action
from boteco_client.ui.widgets.text import heading, muted, text


class LinkMaker:
    """The link is only ever copied. A share sheet would put friends one tap away from it."""

    def __init__(self, ctx: AppContext) -> None:
        self._ctx = ctx
        self.link: str | None = None

    def make_button(self, *, primary: bool = False) -> ft.Control:
        make = Action(self._ctx.account.start, self._make)
        label = "transfer.make_another" if self.link else "account.make_link"
        return button(self._ctx.t(label), make, primary=primary)

    def copy_button(self, link: str) -> ft.Control:
        t = self._ctx.t
        told = Action(self._ctx.toasts.show, t("transfer.copied"))
        copy = button(t("transfer.copy"), told, primary=True, icon=ft.Icons.CONTENT_COPY)
        return with_client_action(copy, ft.CopyToClipboard(link))

    def for_another_device(self) -> list[ft.Control]:
        parts = [muted(self._ctx.t("account.link_help")), self.make_button()]
        if self.link:
            beside = column(muted(self.link), self.copy_button(self.link), expand=True)
            parts.append(row(qr_code(self._ctx, self.link), beside, gap=theme.GAP + 4))
        return parts

    async def _make(self) -> None:
        ctx, connection = self._ctx, self._ctx.connection
        assert isinstance(connection.backend, DeviceLinks)
        async with connection.identity.account_request():
            with connection.handling_auth_errors():
                ticket = await connection.backend.make_ticket(ctx.device.appearance)
        ctx.device.update_profile(is_linked=True)
        self.link = ctx.navigation.link(f"/device/{ticket}")


class PasteLinkScreen(Screen):
    """A home-screen app starts here, as on an iPhone no link can open it."""

    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._typed = ctx, TextDraft()

    def view(self) -> ft.Control:
        ctx, t, go = self._ctx, self._ctx.t, self._ctx.navigation.go
        parts: list[ft.Control] = [
            heading(t("transfer.played_before")),
            muted(t("transfer.where_from")),
        ]
        if ctx.platform.is_in_a_browser and "pasted" not in ctx.navigation.route.query:
            paste = button(t("transfer.paste"), lambda: None, primary=True)
            parts.append(with_client_action(paste, ctx.platform.page_action("paste_link")))
        else:
            parts.append(text(t("transfer.paste_in_field")))
            parts.append(row(field(t("transfer.link"), self._typed, self._open)))
            parts.append(button(t("transfer.use"), self._open, primary=True))
        others = [button(t("transfer.start_new"), Action(go, "/"))]
        if isinstance(ctx.connection.backend, EmailAccounts):
            others.insert(0, button(t("transfer.by_email"), Action(go, "/account?then=/")))
        controls = [panel(*parts), *others]
        return page("paste-link", ctx.device.size[0], controls, bar=home_bar(ctx, "Boteco"))

    def _open(self) -> None:
        if address := find_device_link(self._typed.text):
            self._ctx.navigation.go(address)
        else:
            self._ctx.toasts.show(self._ctx.t("transfer.not_a_link"))


class DeviceLinkScreen(Screen):
    """It waits for a tap, so that a chat's preview of the link does not use it up."""

    def __init__(self, ctx: AppContext, ticket: str) -> None:
        self._ctx, self._ticket = ctx, ticket

    def view(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        if email := ctx.connection.identity.email:
            settings = Action(ctx.navigation.go, "/account")
            why = t("transfer.sign_out_first", email=email)
            return message_page(ctx, why, t("settings.title"), settings)
        redeem = Action(ctx.account.start, self._redeem)
        return message_page(ctx, t("account.arriving"), t("account.continue"), redeem)

    async def _redeem(self) -> None:
        ctx, links = self._ctx, self._ctx.connection.backend
        assert isinstance(links, DeviceLinks)
        memberships = await find_memberships(ctx.connection)
        if ctx.connection.identity.email:  # The tap came before the page had signed in.
            return
        # Whoever made the link gets this guest's place in their clubs, an admin's role included.
        if memberships.clubs and not await ctx.confirm(
            "transfer.is_it_yours", "transfer.it_is", is_destructive=False
        ):
            return
        await ctx.account.sign_in(lambda: links.redeem(self._ticket), memberships)
        ctx.device.update_profile(is_linked=True)
        ctx.navigation.go("/")
        ctx.toasts.show(ctx.t("account.arrived"))
