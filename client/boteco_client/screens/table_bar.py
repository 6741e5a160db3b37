"""The bar above a table: its name, the turn's clock, and the sheets that can be opened."""

from collections.abc import Callable
from functools import partial

import flet as ft

from boteco_client.locales import Words
from boteco_client.screens.frames import home_bar
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.controls import Handler, icon_button
from boteco_client.widgets.keeping import kept
from boteco_client.widgets.lettering import named, text

_HURRY_SECONDS = 5


@kept
def table_bar(
    shell: Shell,
    t: Words,
    title: str,
    show: Callable[[str], None],
    *,
    has_unread: bool,
    seconds_left: int | None,
    has_hints: bool,
    ask_for_hint: Handler | None,
) -> ft.Control:
    talk = ft.Icons.MARK_UNREAD_CHAT_ALT if has_unread else ft.Icons.CHAT_BUBBLE_OUTLINE
    ink = theme.ACCENT if has_unread else theme.CHALK
    tools: list[ft.Control] = [
        icon_button(talk, t("chat.title"), partial(show, "chat"), ink),
        icon_button(ft.Icons.GROUP_OUTLINED, t("table.people"), partial(show, "people")),
        icon_button(ft.Icons.HELP_OUTLINE, t("table.rules"), partial(show, "rules")),
    ]
    if has_hints:
        tools.insert(0, icon_button(ft.Icons.LIGHTBULB_OUTLINE, t("table.hint"), ask_for_hint))
    clock = ft.Container() if seconds_left is None else _clock(t, seconds_left)
    bar = home_bar(shell, title, clock, *tools)
    bar.key = "table-bar"
    return bar


def _clock(t: Words, seconds: int) -> ft.Control:
    ink = theme.DEALER_RED if seconds <= _HURRY_SECONDS else theme.ACCENT
    figure = text(t("table.seconds", count=seconds), theme.LARGE, ink, bold=True)
    return named(t("table.time_left", count=seconds), figure)
