"""Bars and small pages that several screens use."""

import asyncio
from collections.abc import Callable

import flet as ft

from boteco.tables.documents import TableDocument
from boteco_client.locales import Words
from boteco_client.shell import Shell, Work
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import page, top_bar
from boteco_client.widgets.controls import Handler, button, icon_button
from boteco_client.widgets.lettering import text


def home_bar(shell: Shell, title: str, *trailing: ft.Control) -> ft.Control:
    home = icon_button(ft.Icons.HOME_OUTLINED, shell.t("action.home"), lambda: shell.go("/"))
    return top_bar(home, title, *trailing)


def title_of(t: Words, table: TableDocument) -> str:
    return table.title or t(f"{table.game}.title")


def waiting(shell: Shell) -> ft.Control:
    ring = ft.ProgressRing(semantics_label=shell.t("app.loading"))
    return ft.Container(ring, key="waiting", alignment=ft.Alignment.CENTER)


def dead_end(shell: Shell, message: str, way_out: str, on_click: Handler) -> ft.Control:
    return _apology(shell, message, button(way_out, on_click, primary=True))


def outdated(shell: Shell, route: str) -> ft.Control:
    reload = button(shell.t("action.reload"), lambda: None, primary=True)
    reload.url = ft.Url(shell.link(route), ft.UrlTarget.SELF)
    return _apology(shell, shell.t("refusal.newer_format"), reload)


def _apology(shell: Shell, message: str, way_out: ft.Control) -> ft.Control:
    controls = [
        ft.Container(height=shell.size[1] / 5),
        ft.Icon(ft.Icons.SPORTS_BAR, size=64, color=theme.ACCENT),
        text(message, theme.LARGE, centered=True),
        way_out,
    ]
    return page("dead-end", shell.size[0], controls, bar=home_bar(shell, "Boteco"))


class OneAtATime:
    """So that a double tap does not open two tables."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._is_busy = shell, False

    def __call__(self, work: Callable[[], Work]) -> Handler:
        async def alone() -> None:
            if not self._is_busy:
                self._is_busy = True
                try:
                    await work()
                    await asyncio.sleep(theme.DOUBLE_TAP_SECONDS)
                finally:
                    self._is_busy = False

        return lambda: self._shell.spawn(alone())
