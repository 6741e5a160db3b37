"""The score sheet and the chat, beside the table on a wide screen."""

from typing import Any

import flet as ft

from boteco_client.state.action import Action
from boteco_client.ui.games import Scene
from boteco_client.ui.screens.table.chat import message_input, message_list
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column
from boteco_client.ui.widgets.text import heading


def side_panel(presenter: TablePresenter, scene: Scene[Any, Any], width: float) -> ft.Control:
    """The panel does not stand between the table and the keyboard, except while it is typed in."""
    t, history = scene.t, presenter.history
    is_ready = history.is_complete or not presenter.layout.scoring_events
    parts: list[ft.Control] = []
    if scores := presenter.layout.scores(scene, history.events if is_ready else []):
        parts += [heading(t("table.scores")), _scrolling("scores", [scores])]
    if presenter.table.members != (presenter.ctx.uid,) or not parts:
        focus = {
            "on_focus": Action(_set_typing, presenter, True),
            "on_blur": Action(_set_typing, presenter, False),
        }
        parts += [
            heading(t("chat.title")),
            _scrolling("chat", message_list(presenter), stays_at_end=True),
            message_input(presenter, **focus),
        ]
    return ft.Container(
        ft.Column(parts, spacing=theme.GAP, horizontal_alignment=ft.CrossAxisAlignment.STRETCH),
        key="side-panel",
        width=width,
        height=presenter.ctx.device.size[1] - theme.BAR_HEIGHT,
        padding=ft.Padding(theme.GAP, 0, theme.MARGIN - 4, theme.GAP),
    )


def _scrolling(key: str, controls: list[ft.Control], *, stays_at_end: bool = False) -> ft.Control:
    return ft.Column(
        [column(*controls)],
        key=key,
        scroll=ft.ScrollMode.AUTO,
        auto_scroll=stays_at_end,
        expand=True,
    )


def _set_typing(presenter: TablePresenter, is_typing: bool, *_event: object) -> None:
    presenter.is_typing = is_typing
