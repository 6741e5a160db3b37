"""Text, and labels for screen readers."""

from dataclasses import replace
from unicodedata import east_asian_width

import flet as ft

from boteco_client.ui.widgets import theme

SMALLEST_SIZE = 10.5
_LINE_HEIGHT = 1.25
_RAGGED_EDGE = 3
"""The room that a line loses by breaking between words, in ems."""
_LEADING = ft.TextStyle(height=_LINE_HEIGHT, letter_spacing=0)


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


def text_width(value: str, size: float) -> float:
    """Estimates it, as Python cannot ask Flutter. The estimate errs on the wide side."""
    return size * sum(_letter_width(letter) for letter in value)


def fitting_size(value: str, width: float, largest: float, smallest: float) -> float:
    """Returns the size at which this fits on one line, or else `smallest`."""
    return max(smallest, min(largest, width // max(1, text_width(value, 0.5)) / 2))


def fitted_text(
    value: str,
    width: float,
    height: float,
    color: str = theme.CHALK,
    *,
    largest: float = theme.BODY - 1,
    bold: bool = False,
    centered: bool = False,
) -> ft.Text:
    """Takes as many lines as the height allows, and shrinks before it cuts anything."""

    def fits(size: float) -> bool:
        lines = height // (size * _LINE_HEIGHT)
        return text_width(value, size) <= lines * width - (lines - 1) * _RAGGED_EDGE * size

    sizes = (half / 2 for half in range(int(2 * largest), int(2 * SMALLEST_SIZE), -1))
    size = next(filter(fits, sizes), SMALLEST_SIZE)
    lines = max(1, int(height // (size * _LINE_HEIGHT)))
    return text(value, size, color, bold=bold, lines=lines, centered=centered)


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.1
    if letter in " .,:;!'iIlj":
        return 0.27
    return 0.66 if letter.isupper() or letter in "mw" else 0.53
