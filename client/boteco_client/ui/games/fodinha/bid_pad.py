"""The buttons that bid."""

import math

import flet as ft

from boteco.games.fodinha.choices import legal_bids
from boteco_client.state.action import Handler
from boteco_client.ui.games.fodinha.selection import FodinhaScene, Selection
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import wrapped
from boteco_client.ui.widgets.controls import pressable, with_tap_overlay
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.text import text

_GAP, _LARGEST = 3, 60


def height_needed(hand_size: int, width: float, size: float = theme.TOUCH) -> float:
    per_row = max(1, (width + _GAP) // (size + _GAP))
    return math.ceil((hand_size + 1) / per_row) * (size + _GAP) - _GAP


def bid_pad(scene: FodinhaScene, selection: Selection, box: Box) -> ft.Control:
    t, count = scene.t, scene.public.hand_size
    sizes = range(
        int(max(_LARGEST * scene.viewport.scale, 1.3 * scene.button_height)), theme.TOUCH, -1
    )
    fitting = (size for size in sizes if height_needed(count, box.width, size) <= box.height)
    size, allowed = next(fitting, theme.TOUCH), legal_bids(scene.public, scene.bottom)

    def bid_button(tricks: int) -> ft.Control:
        name = t("fodinha.bid", count=tricks)
        handler = selection.bid_handler(scene, tricks)
        if tricks not in allowed:
            name = t("fodinha.barred_bid", bid=name)
            return _button(tricks, name, size, handler, theme.WOOD, theme.CHALK_DIM, is_barred=True)
        if selection.bid in (None, tricks):
            is_selected = None if scene.one_tap else selection.bid == tricks
            return _button(tricks, name, size, handler, theme.ACCENT, theme.NIGHT, is_selected)
        return _button(tricks, name, size, handler, theme.WOOD_LIGHT, theme.CHALK, False)

    # The rows are made as even as they can be.
    rows = round((height_needed(count, box.width, size) + _GAP) / (size + _GAP))
    width = math.ceil((count + 1) / rows) * (size + _GAP)
    pad = Box.around(*box.center, width, box.height)
    return positioned("bids", pad, wrapped(*map(bid_button, range(count + 1)), gap=_GAP))


def _button(
    tricks: int,
    name: str,
    size: float,
    handler: Handler,
    fill: str,
    color: str,
    is_selected: bool | None = None,
    *,
    is_barred: bool = False,
) -> ft.Control:
    figure = text(str(tricks), size / 2.1, color, bold=True)
    if is_barred:
        figure.style = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH)
    # A ripple would start frames that the bid's paint must wait for.
    face = pressable(figure, name, handler, fill=fill, is_selected=is_selected)
    covered = with_tap_overlay(face, handler, name)
    covered.key, covered.width, covered.height = f"bid-button-{tricks}", size, size
    return covered
