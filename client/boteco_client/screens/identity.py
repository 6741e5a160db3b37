"""Asking for a name and a colour."""

import flet as ft

from boteco.tables.text import COLORS, clean_name
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import panel, row, wrapped
from boteco_client.widgets.canvas import Handler
from boteco_client.widgets.controls import bare_button, field
from boteco_client.widgets.taps import Do


def identity_form(shell: Shell, on_submit: Handler | None = None) -> ft.Control:
    name = field(shell.t("identity.name"), shell.device.name, on_submit)
    # Red is left out: at a table it marks the dealer.
    swatches = (_swatch(shell, color) for color in COLORS if color != "red")
    return panel(row(name), wrapped(*swatches, gap=0))


def confirmed_name(shell: Shell) -> str:
    """Refuses one that a table would."""
    name = clean_name(shell.device.name.text)
    shell.connection.outbox.start(shell.connection.identity.share_name())
    return name


def _swatch(shell: Shell, color: str) -> ft.Control:
    chosen, name = color == shell.device.profile.color, shell.t(f"color.{color}")
    ink = theme.NIGHT if chosen else theme.CLEAR
    dot = ft.Container(
        ft.Icon(ft.Icons.CHECK, size=18, color=ink, semantics_label=name),
        width=30,
        height=30,
        bgcolor=theme.player_color(color),
        border_radius=15,
    )
    swatch = bare_button(dot, Do(shell.device.remember, color=color), color)
    return ft.MergeSemantics(ft.Semantics(content=swatch, selected=chosen))
