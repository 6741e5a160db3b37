"""The one strip where a table says things, so that no message covers anything.

They take turns, in this order: a toast or tip, a question, the reactions to choose from, what
players have just said, any other banner, and what has just happened.
"""

from typing import Any

import flet as ft

from boteco_client.state.action import Action, Handler
from boteco_client.state.table.banners import Banner
from boteco_client.ui.games import Scene
from boteco_client.ui.screens.table.banner import banner_strip
from boteco_client.ui.screens.table.chat import reaction_row
from boteco_client.ui.screens.table.frame import STRIP_HEIGHT
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.screens.table.speakers import latest_bubbles, speech_bubble
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import icon_button
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import fitted_text, semantics, text_width
from boteco_client.ui.widgets.toasts import STATUS_WIDTH, TOASTS, fitted_toast, status_chip

_HEIGHT = theme.TOUCH
_GAP = 3
_TEXT_SIZE = 14


def message_strip(
    presenter: TablePresenter, scene: Scene[Any, Any], banner: Banner | None, width: float
) -> ft.Control:
    t, navigation, toast = scene.t, presenter.ctx.navigation, TOASTS.get().message
    scale, chips = min(scene.viewport.scale, 1.25), status_chip()
    room = width - 3 * _GAP - (STATUS_WIDTH + _GAP) * len(chips)
    commentary = presenter.layout.commentary(scene)
    parts: list[ft.Control]
    if toast:
        parts = [fitted_toast(toast, room, _HEIGHT, scale)]
    elif banner and banner.is_question:
        parts = [banner_strip(t, banner, room)]
    elif navigation.route.sheet == "talk":
        open_chat = Action(navigation.open_sheet, "chat")
        everything = icon_button(ft.Icons.FORUM_OUTLINED, t("chat.everything"), open_chat)
        chips, parts = [], [reaction_row(presenter), everything]
    else:
        look_back = _look_back(t("look_back.open"), Action(navigation.open_sheet, "log"))
        beside = room - theme.TOUCH - _GAP
        if speech := _speech(presenter, scene, beside, scale):
            parts = [speech, look_back]
        elif banner and (banner.action or banner.decline or banner.seconds is not None):
            parts = [banner_strip(t, banner, room)]
        elif banner:
            parts = [banner_strip(t, banner, beside, commentary), look_back]
        else:
            parts = [_commentary(commentary, beside, scale), look_back]
    # A screen reader is told what happens even while another message has the strip.
    spoken = _live_region(commentary)
    return ft.Container(
        row(spoken, *chips, *parts, gap=_GAP if chips else 1, centered=True),
        key="messages",
        width=width,
        height=STRIP_HEIGHT,
    )


@memoized
def _live_region(words: str) -> ft.Control:
    region = semantics(words, ft.Container(width=1, height=1), live=True)
    region.key = "news"
    return region


@memoized
def _commentary(words: str, width: float, scale: float) -> ft.Control:
    inset = theme.TOUCH if text_width(words, _TEXT_SIZE * scale) < width - 2 * theme.TOUCH else 4
    line = fitted_text(
        words, width - inset, _HEIGHT, theme.CHALK_DIM, largest=_TEXT_SIZE * scale, centered=True
    )
    line.semantics_label = ""
    return ft.Container(line, key="commentary", width=width, padding=ft.Padding(left=inset))


@memoized
def _look_back(name: str, open_it: Handler) -> ft.Control:
    return ft.Container(icon_button(ft.Icons.HISTORY, name, open_it), key="look-back")


def _speech(
    presenter: TablePresenter, scene: Scene[Any, Any], width: float, scale: float
) -> ft.Control | None:
    """Shows the two latest bubbles side by side if both are short, or else the latest."""
    if not (latest := latest_bubbles(presenter.speech, len(scene.seats))):
        return None
    half = width / 2 - _GAP
    if any(text_width(it.words, theme.SMALL) > 1.6 * (half - _HEIGHT) for _, it in latest):
        latest = latest[-1:]
    each_width = width if len(latest) == 1 else half
    shown = (
        speech_bubble(scene, *each, each_width, _HEIGHT, _TEXT_SIZE * scale) for each in latest
    )
    return ft.Container(row(*shown, gap=_GAP), key="speech", width=width)
