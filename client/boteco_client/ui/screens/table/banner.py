"""Draws a `Banner`: as a strip that takes its room from the table, or as a panel on a page."""

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.table.banners import Banner
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.text import muted, semantics, text

_TITLE_ONLY_HEIGHT = 24


def banner_height(banner: Banner | None) -> float:
    if banner is None:
        return 0
    return _TITLE_ONLY_HEIGHT if not (banner.detail or banner.action) else theme.BAR_HEIGHT


def banner_strip(t: Translator, banner: Banner | None, height: float = 0) -> ft.Control:
    """Without a banner it holds the slot, so that the table below is not rebuilt."""
    if banner is None:
        return ft.Container(key="banner", height=0)
    lines = [text(banner.title, 14, theme.ACCENT, bold=True, lines=1 if banner.detail else 2)]
    if banner.detail:
        lines.append(text(banner.detail, 11.5, lines=2))
    words = semantics(_spoken(banner), column(*lines, gap=0), live=True, expand=True)
    return ft.Container(
        row(words, *_timer(t, banner), *_buttons(banner), gap=4),
        key="banner",
        height=height or banner_height(banner),
        padding=ft.Padding(left=theme.GAP, right=2),
        bgcolor=theme.FELT_EDGE if banner.is_urgent else theme.WOOD,
    )


def banner_panel(banner: Banner) -> ft.Control:
    lines = [text(banner.title, bold=True), *([muted(banner.detail)] if banner.detail else [])]
    words = semantics(_spoken(banner), column(*lines, gap=0), live=True, expand=True)
    return ft.Container(
        row(words, *_buttons(banner)),
        padding=theme.GAP + 4,
        bgcolor=theme.FELT_EDGE if banner.is_urgent else theme.WOOD,
        border_radius=theme.RADIUS + 4,
    )


def _spoken(banner: Banner) -> str:
    return "\n".join(filter(None, [banner.title, banner.detail]))


def _timer(t: Translator, banner: Banner) -> list[ft.Control]:
    """It is apart from the words, which a screen reader would otherwise repeat every second."""
    if banner.seconds is None:
        return []
    lasted = f"{banner.seconds // 60}:{banner.seconds % 60:02}"
    figure = ft.Container(text(lasted, color=theme.ACCENT, bold=True), padding=4)
    return [semantics(t("banner.pause.lasted", time=lasted), figure)]


def _buttons(banner: Banner) -> list[ft.Control]:
    """The title is each button's subject, so that a double tap does not answer the next banner."""
    buttons: list[ft.Control] = []
    if banner.action:
        buttons.append(button(*banner.action, primary=banner.is_urgent, subject=banner.title))
    if banner.decline:
        buttons.append(icon_button(ft.Icons.CLOSE, *banner.decline, subject=banner.title))
    return buttons
