"""The game in progress: the top bar, the game's layout, the messages, and a side panel."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from boteco_client.ui.screens.table.banner import banner_strip
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.messages import message_strip
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets.cards import Piece, table_stack
from boteco_client.ui.widgets.felt import positioned_image
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.speech import REACTIONS, SPEAKING


def playing(presenter: TablePresenter) -> ft.Control:
    frame, banner = presenter.frame(), presenter.banners.during_game()
    scene = presenter.scene(frame.viewport)
    if pause := presenter.table.paused:
        repaint_in(1.01 - presenter.session.feed.seconds_since(pause.at) % 1)
    elif scene.seconds_to_interject:
        repaint_in(scene.seconds_to_interject % 1 + 0.01)
    pieces = presenter.layout.draw(scene)
    table = table_stack([*pieces, *_speakers(presenter, pieces)], frame.viewport)
    messages = partial(message_strip, presenter, scene, None if frame.has_banner_row else banner)
    if frame.has_strip_in_bar:
        return ft.Column([table_bar(presenter, messages), table], key="table", spacing=0)
    width = frame.viewport.dock_width
    rows = [table, banner_strip(scene.t, banner if frame.has_banner_row else None, width)]
    centered = ft.CrossAxisAlignment.CENTER
    parts: list[ft.Control] = [
        ft.Column([*rows, messages(width)], key="game", spacing=0, horizontal_alignment=centered)
    ]
    if frame.panel_width:
        from boteco_client.ui.screens.table.side_panel import side_panel  # Phones never need it.

        parts.append(side_panel(presenter, scene, frame.panel_width))
    body = ft.Row(parts, key="body", spacing=0, vertical_alignment=ft.CrossAxisAlignment.START)
    return ft.Column([table_bar(presenter), body], key="table", spacing=0)


def _speakers(presenter: TablePresenter, pieces: list[Piece]) -> Iterator[ft.Control]:
    """Marks the avatar of each player whose words are in the message strip."""
    for seat, face in (each for each in pieces if isinstance(each, Anchor)):
        if bubble := presenter.speech.of(seat):
            size = 0.62 * face.width
            corner = Box(face.right - size, face.top, size, size)
            art = REACTIONS.get(bubble.words, SPEAKING)
            yield positioned_image(f"mark-speaking-{seat}", corner, art)
