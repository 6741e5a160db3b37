"""The game in progress: the top bar, the game's layout, the messages, and a side panel."""

from functools import partial

import flet as ft

from boteco_client.ui.screens.table.banner import banner_strip
from boteco_client.ui.screens.table.bar import table_bar
from boteco_client.ui.screens.table.clock import repaint_for_timers
from boteco_client.ui.screens.table.messages import message_strip
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.screens.table.speakers import speaker_marks
from boteco_client.ui.widgets.cards import table_stack


def playing(presenter: TablePresenter) -> ft.Control:
    frame, banner = presenter.frame(), presenter.banners.during_game()
    scene = presenter.scene(frame.viewport)
    repaint_for_timers(presenter.session, scene)
    pieces = presenter.layout.draw(scene)
    table = table_stack([*pieces, *speaker_marks(presenter.speech, pieces)], frame.viewport)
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
