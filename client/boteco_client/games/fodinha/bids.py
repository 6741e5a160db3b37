"""The bids that I can make, in one row that turns like a page where they do not all fit."""

from collections.abc import Callable

import flet as ft

from boteco.games.fodinha.choices import choices
from boteco.games.fodinha.moves import Bid
from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Scene
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.taps import Do

_GAP = 3


def pages(count: int, slots: int) -> list[range]:
    """An arrow takes a slot at each end that has more beyond it."""
    found: list[range] = []
    start = 0
    while start < count:
        room = slots - bool(found)
        stop = count if count - start <= room else start + room - 1
        found.append(range(start, stop))
        start = stop
    return found


def bid_row(
    scene: Scene[Public, Private], width: float, page: int, turn: Callable[[int], None]
) -> ft.Control:
    t, offered = scene.t, choices(scene.public, scene.private)
    all_pages = pages(len(offered), int((width + _GAP) // (theme.TOUCH + _GAP)))
    shown = all_pages[min(page, len(all_pages) - 1)]
    controls: list[ft.Control] = [
        button(
            str(tricks),
            scene.sends(Bid(tricks=tricks)),
            primary=True,
            name=t("fodinha.barred_bid" if offered[tricks].barred else "fodinha.bid", count=tricks),
            width=theme.TOUCH,
            is_barred=bool(offered[tricks].barred),
        )
        for tricks in shown
    ]
    if shown.start:
        lower = icon_button(ft.Icons.CHEVRON_LEFT, t("fodinha.lower_bids"), Do(turn, -1))
        controls.insert(0, lower)
    if shown.stop < len(offered):
        controls.append(icon_button(ft.Icons.CHEVRON_RIGHT, t("fodinha.higher_bids"), Do(turn, 1)))
    return row(*controls, gap=_GAP, centered=True)
