"""The bars above a table and its sheets. Each shows the turn's clock."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.state.table.banners import Banner
from boteco_client.ui.screens.frames import home_bar, title_of
from boteco_client.ui.screens.table.banner import banner_strip
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import bar_title, column, row, top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.memo import memoized, repaint_in
from boteco_client.ui.widgets.text import semantics, text

WIDE_BAR = 660
"""From this width the top bar has room for a banner beside its tools."""
_WARNING_SECONDS = 5
_TOOL_WIDTH, _CLOCK_WIDTH = theme.TOUCH + 2, 44
_LEAST_TITLE_WIDTH, _LEAST_SPARE_WIDTH = 64, 8


class _Tool(NamedTuple):
    icon: ft.IconData
    name: str
    use: Handler | None
    color: str = theme.CHALK


def table_bar(presenter: TablePresenter, banner: Banner | None = None) -> ft.Control:
    """A banner takes the title's place. On a phone the title gives way, and then the rules."""
    ctx, seconds_left = presenter.ctx, _seconds_left(presenter)
    if banner and ctx.device.size[0] < WIDE_BAR and banner.detail:
        return _banner_bar(presenter, banner, seconds_left)
    tools = (*_game_tools(presenter), *_sheet_tools(presenter))
    has_clock = presenter.table.status == "playing" and presenter.table.turn_seconds
    spare = ctx.device.size[0] - _TOOL_WIDTH * (1 + len(tools)) - _CLOCK_WIDTH * bool(has_clock)
    title = title_of(ctx.t, presenter.table) if spare >= _LEAST_TITLE_WIDTH else ""
    least = _LEAST_TITLE_WIDTH + theme.MARGIN if banner else _LEAST_SPARE_WIDTH
    shown = tools[:-1] if spare < least else tools
    return _table_bar(ctx, ctx.t, banner or title, seconds_left, shown)


def _banner_bar(presenter: TablePresenter, banner: Banner, seconds_left: int | None) -> ft.Control:
    """A question has the whole bar, until its answer makes room for the chat and the players."""
    t, tools = presenter.ctx.t, [] if banner.action else list(_sheet_tools(presenter))[:-1]
    shown = row(
        column(banner_strip(t, banner), expand=True),
        _clock(t, seconds_left),
        *(icon_button(*each) for each in tools),
        gap=2,
    )
    return ft.Container(
        shown, key="banner-bar", height=theme.BAR_HEIGHT, padding=ft.Padding(right=4)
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
    heading: Banner | str,
    seconds_left: int | None,
    tools: tuple[_Tool, ...],
) -> ft.Control:
    shown = (
        bar_title(heading)
        if isinstance(heading, str)
        else banner_strip(t, heading, theme.BAR_HEIGHT)
    )
    # The key keeps a banner that comes or goes from making the tools ignore taps.
    middle = column(shown, expand=True)
    middle.key = "heading"
    return home_bar(ctx, middle, _clock(t, seconds_left), *(icon_button(*it) for it in tools))


def _game_tools(presenter: TablePresenter) -> Iterator[_Tool]:
    """A tool that cannot be used now stays, disabled, so that the others do not move."""
    t, table, session, actions = (
        presenter.ctx.t,
        presenter.table,
        presenter.session,
        presenter.actions,
    )
    if table.status != "playing" or session.seat is None:
        return
    if table.hints and table.seating.takes_bots:
        hint = actions.hint if session.seat in table.awaited else None
        yield _Tool(ft.Icons.LIGHTBULB_OUTLINE, t("table.hint"), hint)
    if session.has_other_people:  # Alone, a break is a pause.
        take_break = (
            actions.take_break if session.may("take_break") and not session.is_away else None
        )
        yield _Tool(ft.Icons.COFFEE_OUTLINED, t("table.take_break"), take_break)
    if table.paused:
        unpause = actions.unpause if session.may_unpause else None
        yield _Tool(ft.Icons.PLAY_ARROW, t("table.unpause"), unpause, theme.ACCENT)
    else:
        yield _Tool(
            ft.Icons.PAUSE, t("table.pause"), actions.pause if session.may("pause") else None
        )


def _sheet_tools(presenter: TablePresenter) -> Iterator[_Tool]:
    t, table, show = presenter.ctx.t, presenter.table, presenter.ctx.navigation.open_sheet
    talk = Action(show, "talk" if table.status == "playing" else "chat")
    if presenter.cues.has_unread(table, presenter.ctx.uid):
        yield _Tool(ft.Icons.MARK_UNREAD_CHAT_ALT, t("chat.title"), talk, theme.ACCENT)
    else:
        yield _Tool(ft.Icons.CHAT_BUBBLE_OUTLINE, t("chat.title"), talk)
    yield _Tool(ft.Icons.GROUP_OUTLINED, t("table.people"), Action(show, "people"))
    yield _Tool(ft.Icons.HELP_OUTLINE, t("table.rules"), Action(show, "rules"))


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
