"""During the game: the game's own layout, and the moves that it asks for."""

import asyncio
import time
from functools import partial

import flet as ft

from boteco.model import Input, Json
from boteco.refusals import Refusal
from boteco.tables.documents import TableDocument
from boteco_client.games import Scene, layout_for
from boteco_client.live.feed import Feed
from boteco_client.live.playback import Playback
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.cards import Stage
from boteco_client.widgets.geometry import Room

_RESEND_SECONDS = 0.1
_TABLES_REMEMBERED = 8


class Playing:
    def __init__(self, shell: Shell, feed: Feed, game: str) -> None:
        self._shell, self._feed = shell, feed
        self.layout = layout_for(game)
        self._stage = Stage()
        self._sent: Input | None = None
        self._sent_at, self._is_answered = 0, False
        self._heard: tuple[int, bool] | None = None
        self._last_tap: tuple[Input | None, float] = (None, 0)

    def view(self) -> ft.Control:
        shell, playback, table = self._shell, self._feed.playback, self._feed.table
        assert playback.public is not None and playback.event is not None
        # My move's own event may have gone by unpainted, behind a sheet or in a gap.
        is_past = self._is_answered and not playback.waiting
        is_mine = table.seating.takes_guests or playback.event.get("seat") == self._me
        if playback.event["n"] > self._sent_at and (is_mine or is_past):
            self._sent = None
        self._sound(playback)
        width, height = shell.size
        window = table.window
        scene = Scene(
            t=shell.t,
            game=table.game,
            room=Room(width, height - theme.BAR_HEIGHT),
            seats=table.seats,
            me=self._me,
            acts_for_turn=shell.backend.uid in table.movers,
            public=playback.public,
            private=playback.private,
            event=playback.event,
            move=None
            if playback.waiting or self._sent or self._me is None
            else partial(self._move, table),
            sent=self._sent,
            seconds_to_interject=self._window_seconds(),
            wave=partial(self._wave, table) if window and self._me in window.waiting else None,
            notes=shell.profile.notes.get(table.code, {}),
            keep=partial(self._keep, table.code),
            repaint=shell.repaint,
        )
        pieces = self._stage.draw(self.layout.draw(scene))
        if self._stage.is_mid_flight:
            shell.repaint(Stage.TAKE_OFF_SECONDS)
        elif scene.seconds_to_interject:
            shell.repaint(scene.seconds_to_interject % 1 + 0.01)
        return ft.Stack(
            pieces,
            key="stage",
            width=scene.room.width,
            height=scene.room.height,
            clip_behavior=ft.ClipBehavior.NONE,
        )

    def _sound(self, playback: Playback) -> None:
        assert playback.public is not None and playback.event is not None
        turn, heard = playback.public["turn"], self._heard
        self._heard = playback.event["n"], self._me in turn and not playback.waiting
        if heard is None or heard == self._heard:
            return
        if playback.public["phase"] == "over":
            self._shell.play("end")
        else:
            self._shell.play("turn" if self._heard[1] and not heard[1] else "move")

    @property
    def _me(self) -> int | None:
        return self._feed.table.seat_of(self._shell.backend.uid)

    def _move(self, table: TableDocument, move: Input) -> None:
        # The answer to a first tap can be back before the second half of a double tap.
        last, when = self._last_tap
        is_double_tap = move == last and time.monotonic() - when < theme.DOUBLE_TAP_SECONDS
        if self._sent is None and not is_double_tap:
            self._last_tap = move, time.monotonic()
            self._sent, self._sent_at, self._is_answered = move, table.events[-1]["n"], False
            self._shell.spawn(self._send(table, move), table.game)
            self._shell.repaint()

    async def _send(self, table: TableDocument, move: Input) -> None:
        """A move that must wait for claims is kept, and sent when they have had their time."""
        while True:
            try:
                await self._shell.send(
                    "move", table=table.code, move=move.to_json(), step=table.step
                )
            except Refusal as refusal:
                if refusal.code != "claim_window_open":
                    self._sent = None
                    raise
            else:
                self._is_answered = True
                break
            await asyncio.sleep(_RESEND_SECONDS)
            while seconds := self._window_seconds():
                await self._feed.next_change(seconds)

    def _window_seconds(self) -> float | None:
        window = self._feed.table.window
        return self._feed.seconds_until(window.until) if window else None

    def _wave(self, table: TableDocument) -> None:
        step = table.window.step if table.window else None
        self._shell.spawn(self._shell.send("wave", table=table.code, step=step))

    def _keep(self, code: str, notes: Json) -> None:
        others = [each for each in self._shell.profile.notes.items() if each[0] != code]
        self._shell.remember(notes=dict([*others, (code, notes)][-_TABLES_REMEMBERED:]))
