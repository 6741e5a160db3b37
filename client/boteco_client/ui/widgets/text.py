"""Text, and labels for screen readers."""

from dataclasses import replace

import flet as ft

from boteco_client.ui.widgets import theme

_LEADING = ft.TextStyle(height=1.25, letter_spacing=0)


def text(
    value: str,
    size: float = theme.BODY,
    color: str = theme.CHALK,
    *,
    bold: bool = False,
    lines: int | None = None,
    centered: bool = False,
    expand: bool = False,
) -> ft.Text:
    return ft.Text(
        value,
        size=size,
        color=color,
        weight=ft.FontWeight.BOLD if bold else None,
        font_family=theme.BOLD if bold else theme.PLAIN,
        style=_LEADING,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        text_align=ft.TextAlign.CENTER if centered else ft.TextAlign.START,
        expand=expand or None,
    )


def underlined(label: ft.Text) -> ft.Text:
    line = ft.TextDecoration.UNDERLINE
    label.style = replace(_LEADING, decoration=line, decoration_color=label.color)
    return label


def muted(value: str, *, centered: bool = False) -> ft.Text:
    return text(value, theme.SMALL + 1, theme.CHALK_DIM, centered=centered)


def heading(
    value: str, size: float = theme.LARGE, color: str = theme.CHALK, *, centered: bool = False
) -> ft.Text:
    title = text(value, size, color, centered=centered)
    title.font_family = theme.DISPLAY
    return title


def semantics(
    label: str, content: ft.Control, *, live: bool = False, expand: bool = False
) -> ft.Semantics:
    """Gives a screen reader a label in place of the content.

    A `live` one is read at each change.
    """
    return ft.Semantics(
        content=content,
        label=label,
        container=True,
        exclude_semantics=True,
        expand=expand or None,
        live_region=live or None,
    )
