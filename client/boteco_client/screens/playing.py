"""During the game: the game's own layout, and the moves that it asks for."""

from functools import partial

import flet as ft

from boteco.model import Input
from boteco.refusals import Refusal
from boteco.tables.documents import TableDocument
from boteco_client.games import Layout, Scene
from boteco_client.live.playback import Playback
from boteco_client.screens.frames import home_bar, title_of
from boteco_client.screens.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.cards import Sprite, draw_sprite
from boteco_client.widgets.geometry import Room


class Playing:
    def __init__(self, shell: Shell, layout: Layout) -> None:
        self._shell, self.layout = shell, layout
        self._moved_at: int | None = None

    def view(self, playback: Playback, *tools: ft.Control) -> ft.Control:
        shell, table = self._shell, playback.table
        assert table is not None and playback.public is not None and playback.event is not None
        width, height = shell.size
        can_move = not playback.waiting and self._moved_at != table.step
        scene = Scene(
            t=shell.t,
            room=Room(width, height - theme.BAR_HEIGHT),
            seats=table.seats,
            me=[seat.uid for seat in table.seats].index(shell.backend.uid),
            public=playback.public,
            private=playback.private,
            event=playback.event,
            move=partial(self._move, table) if can_move else None,
        )
        pieces = [draw_sprite(p) if isinstance(p, Sprite) else p for p in self.layout.draw(scene)]
        stack = ft.Stack(pieces, width=scene.room.width, height=scene.room.height)
        return ft.Column(
            [home_bar(shell, title_of(shell.t, table), *tools), stack], key="table", spacing=0
        )

    def _move(self, table: TableDocument, move: Input) -> None:
        if self._moved_at != table.step:
            self._moved_at = table.step
            self._shell.spawn(self._send(table, move), table.game)
            self._shell.repaint()

    async def _send(self, table: TableDocument, move: Input) -> None:
        try:
            await self._shell.send("move", table=table.code, move=move.to_json(), step=table.step)
        except Refusal:
            self._moved_at = None
            raise
