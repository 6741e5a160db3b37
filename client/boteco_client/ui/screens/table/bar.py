"""The bars above a table and its sheets. Each shows the turn's clock."""

import math

import flet as ft

from boteco_client.locales import Words
from boteco_client.state.context import Shell
from boteco_client.ui.screens.frames import home_bar, title_of
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.memo import Handler, again_in, kept
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import named, text

_HURRY_SECONDS = 5


def table_bar(at: AtTable) -> ft.Control:
    shell, table = at.shell, at.table
    has_hints = table.hints and table.status == "playing" and table.seating.takes_bots
    return _table_bar(
        shell,
        shell.t,
        title_of(shell.t, table),
        has_unread=at.cues.has_unread(table, shell.uid),
        talk="talk" if table.status == "playing" else "chat",
        seconds_left=_seconds_left(at),
        has_hints=has_hints,
        ask_for_hint=at.errands.hint if has_hints and at.session.seat in table.awaited else None,
    )


def sheet_bar(at: AtTable, title: str, *tools: ft.Control) -> ft.Control:
    t, close = at.shell.t, Do(at.shell.navigation.open, None)
    call = button(t("home.status.your_turn"), close, primary=True)
    return top_bar(
        icon_button(ft.Icons.CLOSE, t("action.close"), close),
        title,
        _clock(t, _seconds_left(at)),
        ft.Container(call if at.session.is_my_turn else None, padding=2),
        *tools,
    )


@kept
def _table_bar(
    shell: Shell,
    t: Words,
    title: str,
    *,
    has_unread: bool,
    talk: str,
    seconds_left: int | None,
    has_hints: bool,
    ask_for_hint: Handler | None,
) -> ft.Control:
    show = shell.navigation.open
    sign = ft.Icons.MARK_UNREAD_CHAT_ALT if has_unread else ft.Icons.CHAT_BUBBLE_OUTLINE
    ink = theme.ACCENT if has_unread else theme.CHALK
    tools: list[ft.Control] = [
        icon_button(sign, t("chat.title"), Do(show, talk), ink),
        icon_button(ft.Icons.GROUP_OUTLINED, t("table.people"), Do(show, "people")),
        icon_button(ft.Icons.HELP_OUTLINE, t("table.rules"), Do(show, "rules")),
    ]
    if has_hints:
        tools.insert(0, icon_button(ft.Icons.LIGHTBULB_OUTLINE, t("table.hint"), ask_for_hint))
    return home_bar(shell, title, _clock(t, seconds_left), *tools)


def _seconds_left(at: AtTable) -> int | None:
    if at.table.turn_ends_at is None:
        return None
    left = at.session.feed.seconds_until(at.table.turn_ends_at)
    again_in(left % 1 + 0.01 if left else 1)
    return min(math.ceil(left), at.table.turn_seconds)


def _clock(t: Words, seconds: int | None) -> ft.Control:
    if seconds is None:
        return ft.Container()
    ink = theme.DEALER_RED if seconds <= _HURRY_SECONDS else theme.ACCENT
    figure = text(t("table.seconds", count=seconds), theme.LARGE, ink, bold=True)
    return named(t("table.time_left", count=seconds), figure)
