"""Text, buttons and panels in the house style."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from boteco_client.locales import Words
from boteco_client.widgets import theme

Handler = Callable[[], object]


def listener(handler: Handler | None) -> Handler | None:
    """Flet passes its event to anything with a parameter, a `partial`'s filled ones included."""
    return handler and (lambda: handler())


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
        style=ft.TextStyle(height=1.25, letter_spacing=0),
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        text_align=ft.TextAlign.CENTER if centered else ft.TextAlign.START,
        expand=expand or None,
    )


def hint(value: str, *, centered: bool = False) -> ft.Text:
    return text(value, theme.SMALL + 1, theme.CHALK_DIM, centered=centered)


def heading(
    value: str, size: float = theme.LARGE, color: str = theme.CHALK, *, centered: bool = False
) -> ft.Text:
    title = text(value, size, color, centered=centered)
    title.font_family = theme.DISPLAY
    return title


def named(
    label: str, content: ft.Control, *, live: bool = False, expand: bool = False
) -> ft.Semantics:
    """What a screen reader says in place of the content; at each change if it is `live`."""
    return ft.Semantics(
        content=content,
        label=label,
        container=True,
        exclude_semantics=True,
        expand=expand or None,
        live_region=live or None,
    )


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


def row(*controls: ft.Control, gap: float = theme.GAP, centered: bool = False) -> ft.Row:
    alignment = ft.MainAxisAlignment.CENTER if centered else ft.MainAxisAlignment.START
    return ft.Row(list(controls), spacing=gap, alignment=alignment)


def wrapped(*controls: ft.Control, gap: float = 4) -> ft.Row:
    centered = ft.MainAxisAlignment.CENTER
    return ft.Row(list(controls), wrap=True, spacing=gap, run_spacing=gap, alignment=centered)


def column(*controls: ft.Control, gap: float = theme.GAP, expand: bool = False) -> ft.Column:
    return ft.Column(
        list(controls),
        spacing=gap,
        tight=True,
        expand=expand or None,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )


def panel(*controls: ft.Control) -> ft.Container:
    return ft.Container(
        column(*controls, gap=theme.GAP + 4),
        padding=theme.MARGIN - 2,
        bgcolor=theme.WOOD,
        border_radius=theme.RADIUS + 4,
    )


def chalkboard(*controls: ft.Control) -> ft.Container:
    board = panel(*controls)
    board.bgcolor, board.border, board.border_radius = theme.SLATE, ft.Border.all(5, theme.RAIL), 8
    return board


def top_bar(leading: ft.Control, title: str, *trailing: ft.Control) -> ft.Container:
    caption = text(title, theme.LARGE - 1, bold=True, lines=1, expand=True)
    return ft.Container(
        row(leading, caption, *trailing, gap=2),
        height=theme.BAR_HEIGHT,
        padding=ft.Padding.symmetric(horizontal=2),
    )


def page(
    key: str,
    width: float,
    controls: Sequence[ft.Control],
    *,
    bar: ft.Control | None = None,
    foot: ft.Control | None = None,
) -> ft.Control:
    """A scrolling column that stays narrow on a wide screen, between a fixed bar and foot."""
    side = max(theme.MARGIN - 4, (width - theme.COLUMN_WIDTH) / 2)
    inset = ft.Padding.symmetric(horizontal=side, vertical=theme.GAP)
    body = ft.Container(column(*controls, gap=theme.GAP + 4), padding=inset)
    parts: list[ft.Control] = [
        ft.Column([body], key="body", scroll=ft.ScrollMode.AUTO, expand=True)
    ]
    if bar is not None:
        parts.insert(0, bar)
    if foot is not None:
        parts.append(ft.Container(foot, padding=inset))
    return ft.Column(parts, key=key, spacing=0)
