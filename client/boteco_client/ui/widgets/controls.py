"""Buttons and inputs in the app's style."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import flet as ft

from boteco.core.models import Json
from boteco_client.locales import Translator
from boteco_client.state.action import Action, Handler
from boteco_client.state.device import TextDraft
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.memo import RENDER_CONTEXT, memoized
from boteco_client.ui.widgets.taps import Tap, tap
from boteco_client.ui.widgets.text import heading, muted, semantics, text, underlined


def button(
    label: str,
    on_click: Handler | None,
    *,
    primary: bool = False,
    destructive: bool = False,
    icon: ft.IconData | None = None,
    name: str | None = None,
    width: float | None = None,
    height: float = theme.TOUCH,
    expand: bool = False,
    is_barred: bool = False,
    subject: Hashable = None,
) -> ft.TextButton:
    """A button, which is disabled without `on_click`.

    One that `is_barred` only looks disabled, so that a tap can say why. `name` is a longer label
    for screen readers. `subject` tells the tap guard what it acts on, if the label does not. A
    `destructive` one is red, and has an icon for those who cannot tell.
    """
    fill, text_color = (theme.ACCENT, theme.NIGHT) if primary else (theme.WOOD_LIGHT, theme.CHALK)
    if destructive:
        fill, text_color, icon = theme.CARD_BACK, theme.CHALK, icon or ft.Icons.WARNING_AMBER
    if on_click is None or is_barred:
        fill, text_color = theme.WOOD, theme.CHALK_DIM
    size = theme.BODY * (height / theme.TOUCH) ** 0.6
    caption = text(label, size, text_color, bold=True, lines=2, centered=True)
    caption.semantics_label = name
    return _button(
        caption,
        tap(on_click, (name or label, subject)),
        _style(fill, padding=0 if width else theme.MARGIN - 4),
        icon=icon and ft.Icon(icon, color=text_color, size=20),
        width=width,
        height=height,
        expand=expand or None,
    )


def quiet_button(label: str, on_click: Handler) -> ft.TextButton:
    """A button with no fill, for the way out of a choice."""
    control = button(label, on_click)
    control.style = _style(theme.CLEAR)
    return control


def with_client_action(control: ft.TextButton, action: ft.ClientAction) -> ft.TextButton:
    """Has the device perform `action` inside the tap, before Python is called."""
    assert isinstance(control.on_click, Tap)
    control.action, control.on_click.has_client_action = action, True
    control.on_long_press = None  # A long press would not perform the action.
    return control


def list_item(
    title: str, detail: str, on_click: Handler, *, note: str = "", primary: bool = False
) -> ft.Control:
    """A button with a title, a line of detail, and a third line if it has a `note`."""
    fill, text_color = (theme.ACCENT, theme.NIGHT) if primary else (theme.WOOD_LIGHT, theme.CHALK)
    details = [detail, note] if note else [detail]
    lines = column(
        text(title, color=text_color, bold=True, lines=1),
        *(text(each, theme.SMALL, text_color, lines=1) for each in details),
        gap=0,
    )
    style, height = _style(fill, padding=theme.GAP + 4), theme.TOUCH + (26 if note else 10)
    return _button(lines, tap(on_click, (title, *details)), style, height=height)


def icon_button(
    icon: ft.IconData,
    name: str,
    on_click: Handler | None,
    color: str = theme.CHALK,
    subject: Hashable = None,
) -> ft.TextButton:
    text_color = color if on_click else theme.RAIL
    return bare_button(
        ft.Icon(icon, color=text_color, semantics_label=name), on_click, (name, subject)
    )


def bare_button(content: ft.Control, on_click: Handler | None, subject: Hashable) -> ft.TextButton:
    action = tap(on_click, subject)
    return _button(content, action, _style(theme.CLEAR), width=theme.TOUCH, height=theme.TOUCH)


def pressable(
    face: ft.Control,
    name: str,
    on_click: Handler | None,
    *,
    fill: str = theme.CLEAR,
    radius: float = theme.RADIUS,
    is_selected: bool | None = None,
    subject: Hashable = None,
) -> ft.Control:
    """Makes a picture a button. The merge stops a screen reader from finding two buttons."""
    spoken_text = ft.Semantics(
        content=face, label=name, selected=is_selected, exclude_semantics=True
    )
    action = tap(on_click, subject or name)
    return ft.MergeSemantics(_button(spoken_text, action, _style(fill, radius=radius)))


def with_tap_overlay(button: ft.Control, on_click: Handler, subject: Hashable) -> ft.Stack:
    """Covers a button with a gesture detector, which has no ripple and allows a slow drag."""
    cover = ft.GestureDetector(
        on_tap=tap(on_click, subject),
        mouse_cursor=ft.MouseCursor.CLICK,
        exclude_from_semantics=True,
    )
    return ft.Stack([button, cover], fit=ft.StackFit.EXPAND, clip_behavior=ft.ClipBehavior.NONE)


def _button(
    content: ft.Control, action: Tap | None, style: ft.ButtonStyle, **shape: Any
) -> ft.TextButton:
    """Treats a long press as a tap, as Flet's button would ignore a finger that rests on it."""
    return ft.TextButton(
        content, on_click=action, on_long_press=action, disabled=not action, style=style, **shape
    )


@lru_cache
def _style(fill: str, *, padding: float = 0, radius: float = theme.RADIUS) -> ft.ButtonStyle:
    """The result is shared, and must not be changed."""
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
    assert isinstance(control.content, ft.Text) and control.style
    padding = ft.Padding.symmetric(horizontal=4 if expand else theme.MARGIN)
    control.style = replace(control.style, padding=padding)
    if chosen:
        underlined(control.content)
    return ft.MergeSemantics(ft.Semantics(content=control, selected=chosen), expand=expand or None)


def tile(title: str, detail: str, on_click: Handler | None, *, chosen: bool) -> ft.Control:
    fill, text_color = (theme.ACCENT, theme.NIGHT) if chosen else (theme.WOOD_LIGHT, theme.CHALK)
    label = text(title, color=text_color, bold=True, lines=1, centered=True)
    about = text(detail, theme.SMALL, text_color, lines=1, centered=True)
    lines = column(underlined(label) if chosen else label, about, gap=0)
    face = ft.Container(lines, height=theme.TOUCH + 10, alignment=ft.Alignment.CENTER)
    return pressable(face, f"{title}, {detail}", on_click, fill=fill, is_selected=chosen)


def expander(label: str, flip: Handler, *, is_open: bool) -> ft.Control:
    return button(label, flip, icon=ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE)


@memoized
def _field(
    label: str, draft: TextDraft, revision: int, on_submit: Handler | None, options: Json
) -> ft.Control:
    """It must be the same control at every paint, or a paint would undo the latest typing."""
    run = RENDER_CONTEXT.get().run
    return ft.TextField(
        key=f"field-{id(draft)}-{revision}",
        value=draft.text,
        label=label,
        on_change=lambda event: draft.type(event.control.value),
        on_submit=on_submit and (lambda: run(on_submit)),
        autocorrect=False,
        bgcolor=theme.NIGHT,
        border=ft.OutlineInputBorder(border_radius=theme.RADIUS),
        expand=True,
        **options,
    )


def field(
    label: str,
    draft: TextDraft,
    on_submit: Handler | None = None,
    *,
    lines: int = 1,
    **options: object,
) -> ft.Control:
    """`options` are passed to Flet's `TextField`."""
    shape = {"multiline": lines > 1, "min_lines": lines, "max_lines": lines}
    return _field(label, draft, draft.revision, on_submit, shape | options)


def labelled(label: str, about: str) -> ft.Control:
    return column(text(label, bold=True), muted(about), gap=0, expand=True)


def switch(label: str, about: str, on_change: Handler | None, *, is_on: bool) -> ft.Control:
    toggle = ft.Switch(value=is_on, on_change=tap(on_change, label), disabled=on_change is None)
    return ft.MergeSemantics(row(labelled(label, about), toggle))


def stepper(
    t: Translator,
    label: str,
    about: str,
    value: int,
    allowed: range,
    choose: Callable[[int], object],
    shown: str = "",
) -> ft.Control:
    fewer = Action(choose, value - 1) if value > allowed[0] else None
    more = Action(choose, value + 1) if value < allowed[-1] else None
    return row(
        labelled(label, about),
        icon_button(ft.Icons.REMOVE, t("lobby.fewer", option=label), fewer),
        heading(shown or str(value), theme.SMALL if len(shown) > 2 else theme.LARGE, theme.ACCENT),
        icon_button(ft.Icons.ADD, t("lobby.more", option=label), more),
        gap=2,
    )


def alert(message: str) -> ft.Control:
    mark = ft.Icon(ft.Icons.WARNING_AMBER, color=theme.DEALER_RED)
    return semantics(message, row(mark, text(message, theme.SMALL + 1, expand=True)), live=True)
