"""Asking for a name and a colour."""

from functools import partial

import flet as ft

from boteco.model import Json
from boteco.tables.text import COLORS, clean_name
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import panel, row, wrapped
from boteco_client.widgets.controls import Handler, bare_button, field


class IdentityForm:
    def __init__(self, shell: Shell, on_submit: Handler | None = None) -> None:
        self._shell = shell
        self._name = field(shell.t("identity.name"), shell.profile.name, on_submit)
        self._color = shell.profile.color

    def confirm(self) -> Json:
        """The `name` and `color` of a command, which the device then remembers."""
        chosen = {"name": clean_name(self._name.value), "color": self._color}
        self._shell.remember(**chosen)
        return chosen

    def view(self) -> ft.Control:
        # Red is left out: at a table it marks the dealer.
        swatches = [self._swatch(color) for color in COLORS if color != "red"]
        colors = wrapped(*swatches, gap=0)
        return panel(row(self._name), colors)

    def _swatch(self, color: str) -> ft.Control:
        chosen = color == self._color
        name = self._shell.t(f"color.{color}")
        dot = ft.Container(
            ft.Icon(
                ft.Icons.CHECK,
                size=18,
                color=theme.NIGHT if chosen else theme.CLEAR,
                semantics_label=name,
            ),
            width=30,
            height=30,
            bgcolor=theme.player_color(color),
            border_radius=15,
        )
        return ft.MergeSemantics(
            ft.Semantics(content=bare_button(dot, partial(self._choose, color)), selected=chosen)
        )

    def _choose(self, color: str) -> None:
        self._color = color
        self._shell.repaint()
