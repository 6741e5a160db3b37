"""During the game: the game's own layout, and what is being said over it."""

from collections.abc import Iterator
from typing import Any

import flet as ft

from boteco_client.ui.games import Scene
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.chat import talk_tray
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.widgets.cards import Piece, stage
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.memo import again_in
from boteco_client.ui.widgets.speech import bubble


def playing(at: AtTable) -> ft.Control:
    scene = at.scene()
    if scene.seconds_to_interject:
        again_in(scene.seconds_to_interject % 1 + 0.01)
    pieces = at.layout.draw(scene)
    pieces += [*_bubbles(at, scene, pieces)]
    if at.shell.navigation.route.sheet == "talk":
        pieces.append(talk_tray(at, scene.room))
    return ft.Column([table_bar(at), stage(pieces, scene.room)], key="table", spacing=0)


def _bubbles(at: AtTable, scene: Scene[Any, Any], pieces: list[Piece]) -> Iterator[ft.Control]:
    anchors = {each.seat: each for each in pieces if isinstance(each, Anchor)}
    for seat, name in enumerate(scene.names):
        if latest := at.banter.bubbles.of(seat):
            again_in(latest.seconds_left + 0.01)
            said = scene.t("chat.said", name=name, text=latest.words)
            anchor = anchors.get(seat, Anchor(seat, Box(0, 0, 32, 32)))
            words = latest.words if seat in anchors else said
            is_below = seat == scene.bottom and anchor.box.top > scene.room.height / 3
            yield bubble(anchor, scene.room, words, said, is_below=is_below or seat not in anchors)
