"""The buttons that write a figure."""

import math
from collections.abc import Sequence

import flet as ft

from boteco.games.game import Cell
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action, Handler
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.ui.games.sheet_layout import sheet_layout_for
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import KEY_GAP, column, in_rows
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.text import semantics, text

_WIDEST_KEY, _MOST_IN_A_ROW = 72, 7
_CONFIRM_KEY = "confirm"


def pad(keeper: Scorekeeper, width: float) -> ft.Control | None:
    """There is none while nothing is to be written."""
    t, layout = keeper.ctx.t, sheet_layout_for(keeper.kept.sheet.game)
    if keeper.is_noting:
        notes = layout.note_choices(keeper.round.opened)
        keys = [_key(it, t(f"rank.{it}"), Action(keeper.set_note, it)) for it in notes]
        return _pad(layout.note_prompt(t), keys, width)
    if (cell := keeper.cell) is None:
        return None
    name = shorten_name(keeper.kept.players[cell.seat].name)
    prompt, largest = t(f"scorekeeper.ask.{cell.column}", name=name), _largest(keeper)
    if largest is None:
        return _pad(prompt, _digit_keys(keeper), width, most=6)
    return _pad(prompt, [_figure_key(keeper, cell, it) for it in range(largest + 1)], width)


def on_key(keeper: Scorekeeper, key: str) -> str | None:
    """Returns the key of the button that Enter is to press."""
    if keeper.is_noting or keeper.cell is None:
        return None
    largest = _largest(keeper)
    if len(key) == 1 and key in "0123456789":
        keeper.type_digit(int(key))
    elif key == "Backspace":
        keeper.erase_digit()
    if largest is None:
        return _CONFIRM_KEY if keeper.digits and key != "Enter" else None
    if key == "Enter" or 10 * int(keeper.digits or 0) > largest:  # No more digits can follow.
        keeper.write_digits()
    return None


def _largest(keeper: Scorekeeper) -> int | None:
    return sheet_layout_for(keeper.kept.sheet.game).largest_figure(keeper.round.opened)


def _pad(
    prompt: str, keys: Sequence[ft.Container], width: float, most: int = _MOST_IN_A_ROW
) -> ft.Control:
    """The rows are made as even as they can be."""
    rows = math.ceil(len(keys) / min(most, (width + KEY_GAP) // (theme.TOUCH + KEY_GAP)))
    per_row = math.ceil(len(keys) / rows)
    for each in keys:
        each.width = min(_WIDEST_KEY, (width + KEY_GAP) // per_row - KEY_GAP)
    asked = text(prompt, theme.BODY + 1, theme.ACCENT, bold=True, lines=1, centered=True)
    whole = column(
        semantics(prompt, asked, live=True), in_rows(keys, per_row, centered=True), gap=KEY_GAP
    )
    whole.key = "pad"
    return whole


def _figure_key(keeper: Scorekeeper, cell: Cell, figure: int) -> ft.Container:
    """A barred figure can be tapped, to learn why. Keys stay still from one player to the next."""
    is_barred = keeper.round.refusal_for(cell, figure) is not None
    name = keeper.ctx.t("scorekeeper.barred", figure=figure) if is_barred else str(figure)
    subject = keeper.round.number, cell.column, figure
    return _key(str(figure), name, Action(keeper.write, figure), subject, is_barred=is_barred)


def _digit_keys(keeper: Scorekeeper) -> list[ft.Container]:
    t = keeper.ctx.t
    digits = [_key(str(n), str(n), Action(keeper.type_digit, n)) for n in (*range(1, 10), 0)]
    erase = _key(ft.Icons.BACKSPACE_OUTLINED, t("scorekeeper.erase"), keeper.erase_digit)
    confirm = _key(ft.Icons.CHECK, t("scorekeeper.confirm"), keeper.write_digits, is_primary=True)
    confirm.key = _CONFIRM_KEY
    return [*digits[:5], erase, *digits[5:], confirm]


def _key(
    label: str | ft.IconData,
    name: str,
    on_click: Handler,
    subject: tuple[int, str, int] | None = None,
    *,
    is_barred: bool = False,
    is_primary: bool = False,
) -> ft.Container:
    fill, color = (theme.ACCENT, theme.NIGHT) if is_primary else (theme.WOOD_LIGHT, theme.CHALK)
    face: ft.Control
    if not isinstance(label, str):
        face = ft.Icon(label, color=color)
    elif is_barred:
        fill, face = theme.WOOD, text(label, theme.TITLE - 2, theme.CHALK_DIM)
        face.style = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH)
    else:
        face = text(label, theme.TITLE - 2, color, bold=True)
    key = pressable(face, name, on_click, fill=fill, subject=subject)
    return ft.Container(key, height=theme.TOUCH)
