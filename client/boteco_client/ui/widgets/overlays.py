"""What is drawn over every screen: the connection's status, a toast and a question."""

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.state.health import Status
from boteco_client.state.toasts import Question
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import panel
from boteco_client.ui.widgets.controls import button, quiet_button
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import semantics, text

_QUESTION_WIDTH = 340


def layer(key: str, content: ft.Control) -> ft.Control:
    return ft.Container(content, key=key, left=0, top=0, right=0, bottom=0)


@memoized
def status_badge(t: Translator, status: Status) -> ft.Control:
    """It covers the top bar's title, which nobody needs to tap."""
    words = t(f"status.{status.name.lower()}")
    icon = ft.Icons.CLOUD_OFF if status >= Status.SERVER_BUSY else ft.Icons.CLOUD_SYNC
    sign = ft.Row(
        [
            ft.Icon(icon, size=16, color=theme.NIGHT),
            text(words, theme.SMALL, theme.NIGHT, bold=True),
        ],
        spacing=4,
        tight=True,
    )
    return ft.Container(
        semantics(words, sign, live=True),
        key="status",
        left=theme.TOUCH + 2,
        top=9,
        height=30,
        padding=ft.Padding.symmetric(horizontal=8),
        bgcolor=theme.DEALER_RED if status >= Status.SERVER_BUSY else theme.CHALK,
        border_radius=15,
        ignore_interactions=True,
    )


@memoized
def waiting_move(t: Translator) -> ft.Control:
    """It lies along the bottom, where it hides no card that is in play."""
    words = t("status.move_waiting")
    line = text(words, theme.SMALL + 1, theme.NIGHT, bold=True, lines=1, centered=True)
    return ft.Container(
        semantics(words, line, live=True),
        key="waiting-move",
        left=0,
        right=0,
        bottom=0,
        height=30,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.CHALK,
        ignore_interactions=True,
    )


@memoized
def toast(message: str, top: float) -> ft.Control:
    note = ft.Container(
        semantics(message, text(message, color=theme.NIGHT, bold=True, centered=True), live=True),
        bgcolor=theme.CHALK,
        padding=theme.GAP + 4,
        border_radius=theme.RADIUS,
        shadow=ft.BoxShadow(2, 16, theme.SHADOW),
    )
    return ft.Container(
        note,
        key="notice",
        left=theme.MARGIN,
        right=theme.MARGIN,
        top=top,
        alignment=ft.Alignment.CENTER,
        ignore_interactions=True,
    )


def question(t: Translator, asked: Question) -> ft.Control:
    """The first answer is highlighted unless it is destructive, so the safest should come first."""
    answers = (
        button(
            each,
            Action(asked.answer, each),
            primary=each == asked.answers[0],
            destructive=each == asked.destructive,
        )
        for each in asked.answers
    )
    words = semantics(asked.text, text(asked.text, theme.LARGE, centered=True), live=True)
    box = panel(words, *answers, quiet_button(t("action.cancel"), Action(asked.answer, None)))
    box.width, box.border = _QUESTION_WIDTH, ft.Border.all(2, theme.RAIL)
    centred = ft.Column(
        [box],
        scroll=ft.ScrollMode.AUTO,  # A phone on its side is too low for five answers.
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return ft.Container(
        centred,
        key="question",
        left=0,
        top=0,
        right=0,
        bottom=0,
        padding=theme.GAP,
        bgcolor=theme.SCRIM,
        alignment=ft.Alignment.CENTER,
    )
