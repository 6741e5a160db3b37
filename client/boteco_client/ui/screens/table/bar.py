"""The bars above a table and its sheets. Each shows the turn's clock."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.frames import home_bar, title_of
from boteco_client.ui.screens.table.clock import clock, seconds_left
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import top_bar
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.memo import memoized

_TOOL_WIDTH, _CLOCK_WIDTH = theme.TOUCH + 2, 44
_LEAST_TITLE_WIDTH, _LEAST_MESSAGE_WIDTH = 64, 330


class _Tool(NamedTuple):
    icon: ft.IconData
    name: str
    use: Handler | None
    color: str = theme.CHALK
    is_optional: bool = False

    def button(self) -> ft.Control:
        return icon_button(self.icon, self.name, self.use, self.color)


def table_bar(
    presenter: TablePresenter, messages: Callable[[float], ft.Control] | None = None
) -> ft.Control:
    """`messages` draws at a given width what takes the title's place.

    On a phone the title gives way first, and then the tools that a sheet also has.
    """
    ctx = presenter.ctx
    tools = [*_screen_tool(presenter), *_game_tools(presenter), *_sheet_tools(presenter)]
    has_clock = presenter.is_game_on and presenter.table.turn_seconds
    spare = ctx.device.size[0] - _TOOL_WIDTH * (1 + len(tools)) - _CLOCK_WIDTH * bool(has_clock) - 6
    for tool in [each for each in reversed(tools) if each.is_optional]:
        if spare < (_LEAST_MESSAGE_WIDTH if messages else 0):
            tools.remove(tool)
            spare += _TOOL_WIDTH
    title = title_of(ctx.t, presenter.table) if spare >= _LEAST_TITLE_WIDTH else ""
    if messages is None:
        return _table_bar(ctx, ctx.t, title, seconds_left(presenter.session), tuple(tools))
    # The key keeps a message that comes or goes from making the tools ignore taps.
    middle = ft.Container(messages(spare), key="heading", expand=True)
    buttons = (each.button() for each in tools)
    return home_bar(ctx, middle, clock(ctx.t, seconds_left(presenter.session)), *buttons)


def sheet_bar(presenter: TablePresenter, title: str | ft.Control, *tools: ft.Control) -> ft.Control:
    t, close = presenter.ctx.t, Action(presenter.ctx.navigation.open_sheet, None)
    call = button(t("home.status.your_turn"), close, primary=True)
    return top_bar(
        icon_button(ft.Icons.CLOSE, t("action.close"), close),
        title,
        clock(t, seconds_left(presenter.session)),
        ft.Container(call if presenter.session.is_my_turn else None, padding=2),
        *tools,
    )


@memoized
def _table_bar(
    ctx: AppContext, t: Translator, title: str, seconds: int | None, tools: tuple[_Tool, ...]
) -> ft.Control:
    return home_bar(ctx, title, clock(t, seconds), *(it.button() for it in tools))


def _screen_tool(presenter: TablePresenter) -> Iterator[_Tool]:
    t, session, hand_only = presenter.ctx.t, presenter.session, presenter.hand_only
    if session.views is None or session.shows_result or not hand_only.is_offered:
        return
    if hand_only.is_on:
        yield _Tool(ft.Icons.TV, t("tv.whole_table"), hand_only.toggle, theme.ACCENT)
    else:
        yield _Tool(ft.Icons.TV, t("tv.hand_only"), hand_only.toggle)


def _game_tools(presenter: TablePresenter) -> Iterator[_Tool]:
    """A tool that cannot be used now stays, disabled, so that the others do not move."""
    t, table, session, actions = (
        presenter.ctx.t,
        presenter.table,
        presenter.session,
        presenter.actions,
    )
    if not presenter.is_game_on or session.seat is None:
        return
    if table.hints and table.seating.takes_bots:
        hint = actions.hint if session.seat in table.awaited else None
        yield _Tool(ft.Icons.LIGHTBULB_OUTLINE, t("table.hint"), hint)
    if session.has_other_people:  # Alone, a break is a pause.
        take_break = (
            actions.take_break if session.may("take_break") and not session.is_away else None
        )
        yield _Tool(
            ft.Icons.COFFEE_OUTLINED,
            t("table.take_break"),
            take_break,
            is_optional=bool(table.screens),
        )
    if table.paused:
        unpause = actions.unpause if session.may_unpause else None
        yield _Tool(ft.Icons.PLAY_ARROW, t("table.unpause"), unpause, theme.ACCENT)
    else:
        yield _Tool(
            ft.Icons.PAUSE, t("table.pause"), actions.pause if session.may("pause") else None
        )


def _sheet_tools(presenter: TablePresenter) -> Iterator[_Tool]:
    t, table, show = presenter.ctx.t, presenter.table, presenter.ctx.navigation.open_sheet
    is_playing = presenter.is_game_on
    talk = Action(_toggle_talk, presenter) if is_playing else Action(show, "chat")
    is_in_sight = is_playing and presenter.frame().panel_width
    if presenter.cues.has_unread(table, presenter.ctx.uid) and not is_in_sight:
        yield _Tool(ft.Icons.MARK_UNREAD_CHAT_ALT, t("chat.title"), talk, theme.ACCENT)
    else:
        yield _Tool(ft.Icons.CHAT_BUBBLE_OUTLINE, t("chat.title"), talk)
    yield _Tool(ft.Icons.GROUP_OUTLINED, t("table.people"), Action(show, "people"))
    yield _Tool(ft.Icons.HELP_OUTLINE, t("table.rules"), Action(show, "rules"), is_optional=True)
    if is_playing:
        is_on = presenter.ctx.device.profile.sound
        icon = ft.Icons.VOLUME_UP_OUTLINED if is_on else ft.Icons.VOLUME_OFF_OUTLINED
        name = t("table.sound_off" if is_on else "table.sound_on")
        yield _Tool(icon, name, presenter.toggle_sound, is_optional=True)


def _toggle_talk(presenter: TablePresenter) -> None:
    """Offers the reactions in the message strip, unless a question needs it."""
    ctx, banner = presenter.ctx, presenter.banners.during_game()
    ctx.toasts.show("")
    if banner and banner.is_question:
        ctx.navigation.open_sheet("chat")
    else:
        ctx.navigation.open_sheet(None if ctx.navigation.route.sheet == "talk" else "talk")
