"""The connection's status and the toast. Each screen gives them a strip, so they cover nothing."""

from contextvars import ContextVar
from typing import NamedTuple

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.text import SMALLEST_SIZE, fitted_text, semantics, text

STATUS_WIDTH = 64


class ToastState(NamedTuple):
    message: str = ""
    status: str = ""
    is_cut_off: bool = False


TOASTS = ContextVar("toasts", default=ToastState())  # noqa: B039 (it is a tuple)
"""`App` sets it before each paint."""


def toast_strip() -> ft.Control:
    """For a page, where it is as high as its words. With nothing to say, it holds the slot."""
    message, status, _ = TOASTS.get()
    if not (message or status):
        return ft.Container(key="toasts", height=0)
    words = text(message, theme.BODY - 1, theme.NIGHT, bold=True, centered=True)
    parts = [*status_chip(), semantics(message, words, live=True, expand=True)]
    return ft.Container(
        ft.Row(parts if message else parts[:1], alignment=ft.MainAxisAlignment.CENTER),
        key="toasts",
        padding=ft.Padding.symmetric(horizontal=theme.GAP, vertical=theme.GAP if message else 2),
        bgcolor=theme.CHALK if message else theme.NIGHT,
    )


def toast_or(title: str, width: float) -> str | ft.Control:
    """For a top bar, on a screen that has no other room for a message."""
    message, chips = TOASTS.get().message, status_chip()
    if not (message or chips):
        return title
    room = width - (STATUS_WIDTH + 2) * len(chips)
    toasts = [fitted_toast(message, room, theme.TOUCH)] if message else []
    return ft.Row([*chips, *toasts], spacing=2, expand=True)


def fitted_toast(message: str, width: float, height: float, scale: float = 1) -> ft.Control:
    """For a table, where its height is fixed."""
    room = width - 2 * theme.GAP, height - 2
    words = fitted_text(
        message, *room, theme.NIGHT, largest=(theme.BODY - 1) * scale, bold=True, centered=True
    )
    return ft.Container(
        semantics(message, words, live=True),
        key="toast",
        width=width,
        height=height,
        padding=ft.Padding.symmetric(horizontal=theme.GAP),
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.CHALK,
        border_radius=theme.GAP,
    )


def status_chip() -> list[ft.Control]:
    """Returns none while the connection is fine."""
    _, status, is_cut_off = TOASTS.get()
    if not status:
        return []
    icon = ft.Icons.CLOUD_OFF if is_cut_off else ft.Icons.CLOUD_SYNC
    sign = ft.Column(
        [
            ft.Icon(icon, size=16, color=theme.NIGHT),
            text(status, SMALLEST_SIZE, theme.NIGHT, bold=True, lines=2, centered=True),
        ],
        spacing=0,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    chip = ft.Container(
        semantics(status, sign, live=True),
        key="status",
        width=STATUS_WIDTH,
        height=theme.TOUCH,
        alignment=ft.Alignment.CENTER,
        bgcolor=theme.DEALER_RED if is_cut_off else theme.CHALK_DIM,
        border_radius=theme.GAP,
    )
    return [chip]
