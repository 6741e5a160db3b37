"""Buttons and inputs in the house style."""

from collections.abc import Callable
from functools import partial

import flet as ft

from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import column, row
from boteco_client.widgets.lettering import heading, hint, named, text

Handler = Callable[[], object]


def listener(handler: Handler | None) -> Handler | None:
    """Flet passes its event to anything with a parameter, a `partial`'s filled ones included."""
    return handler and (lambda: handler())


def button(
    label: str,
    on_click: Handler | None,
    *,
    primary: bool = False,
    icon: ft.IconData | None = None,
    name: str | None = None,
    width: float | None = None,
    expand: bool = False,
) -> ft.TextButton:
    """Disabled without `on_click`. `name` is for screen readers, where the label is too terse."""
    fill, ink = (theme.ACCENT, theme.NIGHT) if primary else (theme.WOOD_LIGHT, theme.CHALK)
    if on_click is None:
        fill, ink = theme.WOOD, theme.CHALK_DIM
    caption = text(label, color=ink, bold=True, lines=2, centered=True)
    caption.semantics_label = name
    return ft.TextButton(
        caption,
        icon=icon and ft.Icon(icon, color=ink, size=20),
        on_click=listener(on_click),
        disabled=on_click is None,
        width=width,
        height=theme.TOUCH,
        expand=expand or None,
        style=button_style(fill, padding=0 if width else theme.MARGIN - 4),
    )


def entry(title: str, detail: str, on_click: Handler, *, primary: bool = False) -> ft.Control:
    """A line of a list, which leads somewhere."""
    fill, ink = (theme.ACCENT, theme.NIGHT) if primary else (theme.WOOD_LIGHT, theme.CHALK)
    lines = column(
        text(title, color=ink, bold=True, lines=1), text(detail, theme.SMALL, ink, lines=1), gap=0
    )
    style = button_style(fill, padding=theme.GAP + 4)
    return ft.TextButton(lines, on_click=listener(on_click), height=theme.TOUCH + 10, style=style)


def icon_button(
    icon: ft.IconData, name: str, on_click: Handler | None, color: str = theme.CHALK
) -> ft.TextButton:
    ink = color if on_click else theme.RAIL
    return bare_button(ft.Icon(icon, color=ink, semantics_label=name), on_click)


def bare_button(content: ft.Control, on_click: Handler | None) -> ft.TextButton:
    return ft.TextButton(
        content,
        on_click=listener(on_click),
        disabled=on_click is None,
        width=theme.TOUCH,
        height=theme.TOUCH,
        style=button_style(theme.CLEAR),
    )


def pressable(
    face: ft.Control,
    name: str,
    on_click: Handler | None,
    *,
    fill: str = theme.CLEAR,
    radius: float = theme.RADIUS,
    is_selected: bool | None = None,
) -> ft.Control:
    """A picture as a button. Unmerged, a screen reader would find one button inside another."""
    said = ft.Semantics(content=face, label=name, selected=is_selected, exclude_semantics=True)
    style = button_style(fill, radius=radius)
    return ft.MergeSemantics(
        ft.TextButton(said, on_click=listener(on_click), disabled=on_click is None, style=style)
    )


def button_style(fill: str, *, padding: float = 0, radius: float = theme.RADIUS) -> ft.ButtonStyle:
    return ft.ButtonStyle(
        bgcolor=fill,
        padding=ft.Padding.symmetric(horizontal=padding),
        shape=ft.RoundedRectangleBorder(radius=radius),
        side={
            ft.ControlState.FOCUSED: ft.BorderSide(3, theme.CHALK, ft.BorderSideStrokeAlign.OUTSIDE)
        },
    )


def choice(
    label: str, on_click: Handler | None, *, chosen: bool, expand: bool = True
) -> ft.Control:
    """One of several buttons, of which the chosen one is underlined as well as coloured."""
    control = button(label, on_click, primary=chosen)
    assert isinstance(control.content, ft.Text) and control.content.style and control.style
    control.style.padding = ft.Padding.symmetric(horizontal=4 if expand else theme.MARGIN)
    if chosen:
        control.content.style.decoration = ft.TextDecoration.UNDERLINE
        control.content.style.decoration_color = control.content.color
    return ft.MergeSemantics(ft.Semantics(content=control, selected=chosen), expand=expand or None)


def field(
    label: str, value: str = "", on_submit: Handler | None = None, *, lines: int = 1
) -> ft.TextField:
    """Make it once and draw the same one every time, or a repaint would undo what is typed."""
    return ft.TextField(
        value=value,
        label=label,
        on_submit=on_submit,
        multiline=lines > 1,
        min_lines=lines,
        max_lines=lines,
        autocorrect=False,
        bgcolor=theme.NIGHT,
        border=ft.OutlineInputBorder(border_radius=theme.RADIUS),
        expand=True,
    )


def explained(label: str, about: str) -> ft.Control:
    return column(text(label, bold=True), hint(about), gap=0, expand=True)


def switch(label: str, about: str, on_change: Handler | None, *, is_on: bool) -> ft.Control:
    toggle = ft.Switch(value=is_on, on_change=listener(on_change), disabled=on_change is None)
    return ft.MergeSemantics(row(explained(label, about), toggle))


def stepper(
    t: Words, label: str, about: str, value: int, allowed: range, choose: Callable[[int], object]
) -> ft.Control:
    fewer = partial(choose, value - 1) if value > allowed[0] else None
    more = partial(choose, value + 1) if value < allowed[-1] else None
    return row(
        explained(label, about),
        icon_button(ft.Icons.REMOVE, t("lobby.fewer", option=label), fewer),
        heading(str(value), color=theme.ACCENT),
        icon_button(ft.Icons.ADD, t("lobby.more", option=label), more),
        gap=2,
    )


def alert(message: str) -> ft.Control:
    mark = ft.Icon(ft.Icons.WARNING_AMBER, color=theme.DEALER_RED)
    return named(message, row(mark, text(message, theme.SMALL + 1, expand=True)), live=True)
