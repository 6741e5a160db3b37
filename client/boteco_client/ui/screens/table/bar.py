"""The bars above a table and its sheets. Each shows the turn's clock."""

import math

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.frames import home_bar, title_of
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.memo import memoized, repaint_in
from boteco_client.ui.widgets.text import semantics, text

_WARNING_SECONDS = 5


def table_bar(presenter: TablePresenter) -> ft.Control:
    ctx, table = presenter.ctx, presenter.table
    has_hints = table.hints and table.status == "playing" and table.seating.takes_bots
    return _table_bar(
        ctx,
        ctx.t,
        title_of(ctx.t, table),
        has_unread=presenter.cues.has_unread(table, ctx.uid),
        talk="talk" if table.status == "playing" else "chat",
        seconds_left=_seconds_left(presenter),
        has_hints=has_hints,
        ask_for_hint=presenter.actions.hint
        if has_hints and presenter.session.seat in table.awaited
        else None,
    )


def sheet_bar(presenter: TablePresenter, title: str, *tools: ft.Control) -> ft.Control:
    t, close = presenter.ctx.t, Action(presenter.ctx.navigation.open_sheet, None)
    call = button(t("home.status.your_turn"), close, primary=True)
    return top_bar(
        icon_button(ft.Icons.CLOSE, t("action.close"), close),
        title,
        _clock(t, _seconds_left(presenter)),
        ft.Container(call if presenter.session.is_my_turn else None, padding=2),
        *tools,
    )


@memoized
def _table_bar(
    ctx: AppContext,
    t: Translator,
    title: str,
    *,
    has_unread: bool,
    talk: str,
    seconds_left: int | None,
    has_hints: bool,
    ask_for_hint: Handler | None,
) -> ft.Control:
    show = ctx.navigation.open_sheet
    sign = ft.Icons.MARK_UNREAD_CHAT_ALT if has_unread else ft.Icons.CHAT_BUBBLE_OUTLINE
    text_color = theme.ACCENT if has_unread else theme.CHALK
    tools: list[ft.Control] = [
        icon_button(sign, t("chat.title"), Action(show, talk), text_color),
        icon_button(ft.Icons.GROUP_OUTLINED, t("table.people"), Action(show, "people")),
        icon_button(ft.Icons.HELP_OUTLINE, t("table.rules"), Action(show, "rules")),
    ]
    if has_hints:
        tools.insert(0, icon_button(ft.Icons.LIGHTBULB_OUTLINE, t("table.hint"), ask_for_hint))
    return home_bar(ctx, title, _clock(t, seconds_left), *tools)


def _seconds_left(presenter: TablePresenter) -> int | None:
    if presenter.table.turn_ends_at is None:
        return None
    left = presenter.session.feed.seconds_until(presenter.table.turn_ends_at)
    repaint_in(left % 1 + 0.01 if left else 1)
    return min(math.ceil(left), presenter.table.turn_seconds)


def _clock(t: Translator, seconds: int | None) -> ft.Control:
    if seconds is None:
        return ft.Container()
    text_color = theme.DEALER_RED if seconds <= _WARNING_SECONDS else theme.ACCENT
    figure = text(t("table.seconds", count=seconds), theme.LARGE, text_color, bold=True)
    return semantics(t("table.time_left", count=seconds), figure)
