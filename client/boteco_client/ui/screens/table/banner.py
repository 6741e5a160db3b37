"""Draws a `Banner`: as a strip at a table, or as a panel on a page."""

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.table.banners import Banner
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.text import fitted_text, muted, semantics, text, text_width

_TIMER_WIDTH, _WIDEST_BUTTON = 40, 110


def banner_strip(t: Translator, banner: Banner | None, width: float, news: str = "") -> ft.Control:
    """`news` fills the second line of a banner that has none.

    Without a banner it holds the slot, so that the table beside it is not rebuilt.
    """
    if banner is None:
        return ft.Container(key="banner", height=0)
    label = banner.action.label if banner.action else ""
    button_width = (
        min(text_width(label, theme.BODY) + 2 * theme.GAP, _WIDEST_BUTTON) if label else 0
    )
    room = width - button_width - theme.TOUCH * bool(banner.decline) - 2 * theme.GAP
    room -= _TIMER_WIDTH * (banner.seconds is not None)
    detail = banner.detail or news
    title_height = 18 if detail else theme.TOUCH
    lines = [fitted_text(banner.title, room, title_height, theme.ACCENT, largest=14, bold=True)]
    if detail:
        lines.append(fitted_text(detail, room, theme.BAR_HEIGHT - 18, largest=13))
    words = semantics(_spoken(banner), column(*lines, gap=0), live=True, expand=True)
    return ft.Container(
        row(words, *_timer(t, banner), *_buttons(banner, max(button_width, theme.TOUCH)), gap=2),
        key="banner",
        width=width,
        height=theme.BAR_HEIGHT,
        padding=ft.Padding(left=theme.GAP, right=2),
        bgcolor=theme.FELT_EDGE if banner.is_urgent else theme.WOOD,
        border_radius=theme.GAP,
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


def _buttons(banner: Banner, width: float | None = None) -> list[ft.Control]:
    """The title is each button's subject, so that a double tap does not answer the next banner."""
    buttons: list[ft.Control] = []
    if banner.action:
        buttons.append(
            button(*banner.action, primary=banner.is_urgent, width=width, subject=banner.title)
        )
    if banner.decline:
        buttons.append(icon_button(ft.Icons.CLOSE, *banner.decline, subject=banner.title))
    return buttons
