"""Bars and small pages that several screens use."""

from collections.abc import Sequence
from typing import Protocol

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.state.health import Status
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row, top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.text import muted, semantics, text
from boteco_client.ui.widgets.wide import wide_page


class _Titled(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def game(self) -> str: ...


def home_bar(ctx: AppContext, title: str | ft.Control, *trailing: ft.Control) -> ft.Control:
    home = icon_button(ft.Icons.HOME_OUTLINED, ctx.t("action.home"), Action(ctx.navigation.go, "/"))
    return top_bar(home, title, *trailing)


def back_bar(ctx: AppContext, title: str) -> ft.Control:
    back = icon_button(ft.Icons.ARROW_BACK, ctx.t("action.back"), Action(ctx.navigation.go, "/"))
    return top_bar(back, title)


def title_of(t: Translator, table: _Titled) -> str:
    return table.title or t(f"{table.game}.title")


def loading_indicator(ctx: AppContext) -> ft.Control:
    """Stands in for something that the server has yet to send."""
    if ctx.connection.health.status >= Status.SERVER_BUSY:
        words, sign = ctx.t("app.out_of_reach"), ft.Icon(ft.Icons.CLOUD_OFF, size=18)
        return semantics(words, row(sign, text(words, theme.SMALL + 1, expand=True)))
    ring = ft.ProgressRing(width=16, height=16, stroke_width=2)
    return semantics(ctx.t("app.loading"), row(ring, muted(ctx.t("app.loading")), centered=True))


def loading_page(ctx: AppContext, bar: ft.Control | None = None) -> ft.Control:
    width, height = ctx.device.size
    controls = [ft.Container(height=height / 4), loading_indicator(ctx)]
    return page("waiting", width, controls, bar=bar or home_bar(ctx, "Boteco"))


def message_page(ctx: AppContext, message: str, way_out: str, on_click: Handler) -> ft.Control:
    width, height = ctx.device.size
    controls = [
        ft.Container(height=height / 5),
        ft.Icon(ft.Icons.SPORTS_BAR, size=64, color=theme.ACCENT),
        text(message, theme.LARGE, centered=True),
        button(way_out, on_click, primary=True),
    ]
    return page("dead-end", width, controls, bar=home_bar(ctx, "Boteco"))


def reload_page(ctx: AppContext) -> ft.Control:
    def reload() -> None:
        ctx.toasts.show(ctx.t("app.loading"))
        ctx.platform.notify_page("outdated")

    why = ctx.t("refusal.newer_format")
    if not ctx.platform.is_in_a_browser:  # An installed app cannot reload, only be updated.
        return message_page(ctx, why, ctx.t("action.home"), Action(ctx.navigation.go, "/"))
    return message_page(ctx, why, ctx.t("action.reload"), reload)


def sheet_page(
    ctx: AppContext,
    title: str,
    *controls: ft.Control,
    foot: ft.Control | None = None,
    opened_from: str | None = None,
) -> ft.Control:
    """Closing it shows the sheet that it was `opened_from`, or else the screen."""
    bar = _sheet_bar(ctx, title, opened_from)
    return page(_sheet_key(ctx), ctx.device.size[0], controls, bar=bar, foot=foot)


def wide_sheet(
    ctx: AppContext, title: str, left: Sequence[ft.Control], right: Sequence[ft.Control]
) -> ft.Control:
    bar = _sheet_bar(ctx, title, None)
    return wide_page(_sheet_key(ctx), ctx.device.size, [[*left, *right]], [left, right], bar=bar)


def sound_button(ctx: AppContext) -> ft.Control:
    is_on = ctx.device.profile.sound
    icon = ft.Icons.VOLUME_UP_OUTLINED if is_on else ft.Icons.VOLUME_OFF_OUTLINED
    name = ctx.t("table.sound_off" if is_on else "table.sound_on")
    return icon_button(icon, name, Action(ctx.device.update_profile, sound=not is_on))


def _sheet_bar(ctx: AppContext, title: str, opened_from: str | None) -> ft.Control:
    close = Action(ctx.navigation.open_sheet, opened_from)
    return top_bar(icon_button(ft.Icons.CLOSE, ctx.t("action.close"), close), title)


def _sheet_key(ctx: AppContext) -> str:
    return f"sheet-{ctx.navigation.route.sheet}"
