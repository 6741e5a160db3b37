"""A screen's layers, and the question that is drawn over it."""

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.state.toasts import Question
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import panel
from boteco_client.ui.widgets.controls import button, quiet_button
from boteco_client.ui.widgets.text import semantics, text

_QUESTION_WIDTH = 340


def layer(key: str, content: ft.Control) -> ft.Control:
    return ft.Container(content, key=key, left=0, top=0, right=0, bottom=0)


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
