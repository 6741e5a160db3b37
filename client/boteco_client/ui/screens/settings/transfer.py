"""The guide to moving to an iPhone's home screen, or out of a chat's own browser."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.settings.device_links import LinkMaker
from boteco_client.ui.widgets.containers import page, panel, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, semantics, text

# Some chats on iOS open a browser that a page cannot tell from Safari, so `ios` has both.
_DESTINATIONS = {"ios": ("home_screen", "browser"), "in_app": ("browser",)}


def transfer_offer(ctx: AppContext) -> list[ft.Control]:
    """Offers the guide where it applies, until the player has followed or declined it."""
    t, destinations = ctx.t, _DESTINATIONS.get(ctx.platform.browser_kind)
    if not destinations or ctx.device.profile.declined_transfer:
        return []
    show = Action(ctx.navigation.go, f"/transfer/{destinations[0]}")
    decline = Action(ctx.device.update_profile, declined_transfer=True)
    answers = row(
        button(t("transfer.show_me"), show, expand=True),
        button(t("action.not_now"), decline, expand=True),
    )
    return [panel(muted(t(f"transfer.{destinations[0]}.pitch")), answers)]


def transfer_buttons(ctx: AppContext) -> list[ft.Control]:
    return [
        button(ctx.t(f"transfer.{each}.title"), Action(ctx.navigation.go, f"/transfer/{each}"))
        for each in _DESTINATIONS.get(ctx.platform.browser_kind, ())
    ]


class TransferScreen(Screen):
    def __init__(self, ctx: AppContext, destination: str) -> None:
        self._ctx, self._destination, self._maker = ctx, destination, LinkMaker(ctx)

    def view(self) -> ft.Control:
        ctx, t, to = self._ctx, self._ctx.t, self._destination
        steps: list[ft.Control]
        if ctx.connection.identity.email:
            steps = [text(f"1. {t(f'transfer.{to}.go')}"), text(f"2. {t('transfer.sign_in')}")]
        else:
            steps = [
                text(f"1. {t('transfer.make')}"),
                *self._link_controls(),
                text(f"2. {t(f'transfer.{to}.go')}"),
                text(f"3. {t(f'transfer.{to}.paste')}"),
            ]
        follows = "account.follows_but_games" if ctx.device_connection else "account.follows"
        controls = [
            panel(heading(t(f"transfer.{to}.title")), *steps),
            muted(t(follows)),
            button(t("transfer.done"), self._finish),
        ]
        return page("transfer", ctx.device.size[0], controls, bar=home_bar(ctx, "Boteco"))

    def _link_controls(self) -> list[ft.Control]:
        if (link := self._maker.link) is None:
            return [self._maker.make_button(primary=True)]
        # Some apps' browsers refuse the clipboard, so the link can be selected too.
        shown = muted(link)
        shown.selectable = True
        return [self._maker.copy_button(link), semantics(link, shown), self._maker.make_button()]

    def _finish(self) -> None:
        self._ctx.device.update_profile(declined_transfer=True)
        self._ctx.navigation.go("/")
