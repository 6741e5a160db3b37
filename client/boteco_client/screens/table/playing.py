"""During the game: the game's own layout."""

import flet as ft

from boteco_client.screens.table.at_table import AtTable
from boteco_client.screens.table.bar import table_bar
from boteco_client.widgets.canvas import again_in
from boteco_client.widgets.cards import stage


def playing(at: AtTable) -> ft.Control:
    scene = at.scene()
    if scene.seconds_to_interject:
        again_in(scene.seconds_to_interject % 1 + 0.01)
    pieces = stage(at.layout.draw(scene), scene.room)
    return ft.Column([table_bar(at), pieces], key="table", spacing=0)
