"""Bars and small pages that several screens use."""

from typing import Protocol

import flet as ft

from boteco_client.locales import Words
from boteco_client.state.context import Shell
from boteco_client.state.health import Status
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row, top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.memo import Handler
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import hint, named, text


class _Titled(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def game(self) -> str: ...


def home_bar(shell: Shell, title: str, *trailing: ft.Control) -> ft.Control:
    home = icon_button(ft.Icons.HOME_OUTLINED, shell.t("action.home"), Do(shell.navigation.go, "/"))
    return top_bar(home, title, *trailing)


def back_bar(shell: Shell, title: str) -> ft.Control:
    back = icon_button(ft.Icons.ARROW_BACK, shell.t("action.back"), Do(shell.navigation.go, "/"))
    return top_bar(back, title)


def title_of(t: Words, table: _Titled) -> str:
    return table.title or t(f"{table.game}.title")


def not_here_yet(shell: Shell) -> ft.Control:
    """In the place of something that the server has yet to send."""
    if shell.connection.health.status >= Status.SERVER_BUSY:
        words, sign = shell.t("app.out_of_reach"), ft.Icon(ft.Icons.CLOUD_OFF, size=18)
        return named(words, row(sign, text(words, theme.SMALL + 1, expand=True)))
    ring = ft.ProgressRing(width=16, height=16, stroke_width=2)
    return named(shell.t("app.loading"), row(ring, hint(shell.t("app.loading")), centered=True))


def waiting(shell: Shell, bar: ft.Control | None = None) -> ft.Control:
    width, height = shell.device.size
    controls = [ft.Container(height=height / 4), not_here_yet(shell)]
    return page("waiting", width, controls, bar=bar or home_bar(shell, "Boteco"))


def dead_end(shell: Shell, message: str, way_out: str, on_click: Handler) -> ft.Control:
    width, height = shell.device.size
    controls = [
        ft.Container(height=height / 5),
        ft.Icon(ft.Icons.SPORTS_BAR, size=64, color=theme.ACCENT),
        text(message, theme.LARGE, centered=True),
        button(way_out, on_click, primary=True),
    ]
    return page("dead-end", width, controls, bar=home_bar(shell, "Boteco"))


def outdated(shell: Shell) -> ft.Control:
    def reload() -> None:
        shell.notices.say(shell.t("app.loading"))
        shell.services.tell_page("outdated")

    why = shell.t("refusal.newer_format")
    if not shell.services.is_in_a_browser:  # An app can only be updated.
        return dead_end(shell, why, shell.t("action.home"), Do(shell.navigation.go, "/"))
    return dead_end(shell, why, shell.t("action.reload"), reload)


def sheet_page(
    shell: Shell, title: str, *controls: ft.Control, foot: ft.Control | None = None
) -> ft.Control:
    close = icon_button(ft.Icons.CLOSE, shell.t("action.close"), Do(shell.navigation.open, None))
    key = f"sheet-{shell.navigation.route.sheet}"
    return page(key, shell.device.size[0], controls, bar=top_bar(close, title), foot=foot)
