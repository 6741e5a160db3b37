"""The game in progress: its layout, with speech bubbles over it."""

from collections.abc import Iterator
from typing import Any

import flet as ft

from boteco_client.ui.games import Scene
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.chat import talk_tray
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets.cards import Piece, table_stack
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.speech import bubble


def playing(presenter: TablePresenter) -> ft.Control:
    scene = presenter.scene()
    if scene.seconds_to_interject:
        repaint_in(scene.seconds_to_interject % 1 + 0.01)
    pieces = presenter.layout.draw(scene)
    pieces += [*_bubbles(presenter, scene, pieces)]
    if presenter.ctx.navigation.route.sheet == "talk":
        pieces.append(talk_tray(presenter, scene.viewport))
    return ft.Column(
        [table_bar(presenter), table_stack(pieces, scene.viewport)], key="table", spacing=0
    )


def _bubbles(
    presenter: TablePresenter, scene: Scene[Any, Any], pieces: list[Piece]
) -> Iterator[ft.Control]:
    anchors = {each.seat: each for each in pieces if isinstance(each, Anchor)}
    for seat, name in enumerate(scene.names):
        if latest := presenter.speech.of(seat):
            repaint_in(latest.seconds_left + 0.01)
            spoken_text = scene.t("chat.said", name=name, text=latest.words)
            anchor = anchors.get(seat, Anchor(seat, Box(0, 0, 32, 32)))
            words = latest.words if seat in anchors else spoken_text
            is_below = seat == scene.bottom and anchor.box.top > scene.viewport.height / 3
            yield bubble(
                anchor, scene.viewport, words, spoken_text, is_below=is_below or seat not in anchors
            )
