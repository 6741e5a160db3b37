"""How to put a table or a club on a shared screen, as a phone explains it."""

import flet as ft

from boteco.core.codes import format_code
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, text


def tv_address(ctx: AppContext) -> str:
    """As someone would type it."""
    return ctx.navigation.link("/tv").removeprefix("https://")


def guide_button(ctx: AppContext, on_click: Handler | None = None) -> ft.TextButton:
    """It opens the guide as a sheet, unless it is given something else to do."""
    open_guide = Action(ctx.navigation.open_sheet, "tv")
    return button(ctx.t("tv.offer"), on_click or open_guide, icon=ft.Icons.TV)


def screen_guide(ctx: AppContext, code: str, about: str) -> list[ft.Control]:
    t = ctx.t
    steps = chalkboard(
        text(t("tv.guide.open"), centered=True),
        text(tv_address(ctx), theme.LARGE, theme.ACCENT, bold=True, centered=True),
        text(t("tv.guide.type"), centered=True),
        heading(format_code(code), theme.TITLE, theme.ACCENT, centered=True),
    )
    here = button(t("tv.guide.here"), Action(ctx.navigation.go, f"/tv/{code}"), icon=ft.Icons.TV)
    return [text(about), steps, muted(t("tv.guide.hands")), here]
