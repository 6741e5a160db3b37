"""A first game: a script, played by the real rules on the real table, with no server."""

import asyncio
from typing import Any
from urllib.parse import quote

import flet as ft

from boteco.core.errors import Refusal
from boteco.core.models import Input
from boteco.games.records import Record, ReplayFrame, replay
from boteco.tables.looks import PALETTE
from boteco.tables.views import SeatView
from boteco_client.locales.narration import advise
from boteco_client.state.context import Shell
from boteco_client.ui.games import Guide, Scene, guide_for, layout_for
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import stage
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import icon_button
from boteco_client.ui.widgets.dock import Offer
from boteco_client.ui.widgets.geometry import Room
from boteco_client.ui.widgets.seat_positions import order_from
from boteco_client.ui.widgets.text import named, text

_CAPTION_HEIGHT, _LOW_CAPTION_HEIGHT = 72, 48
_ME = 0


class Guided(Screen):
    def __init__(self, shell: Shell, game: str) -> None:
        self._shell, self._game, self._layout = shell, game, layout_for(game)
        guide = guide_for(game)
        self._seats = _seats(shell, guide)
        self._steps = _steps(game, guide, tuple(seat.name for seat in self._seats))
        self._next, self._caption, self._answered = 1, "", asyncio.Event()
        self._moment = next(step for step in self._steps if isinstance(step, ReplayFrame))

    async def run(self) -> None:
        while self._next < len(self._steps):
            if self._my_move or self._waits_for_a_nod:
                await self._answered.wait()
                self._answered.clear()
            step, self._next = self._steps[self._next], self._next + 1
            if isinstance(step, ReplayFrame):
                self._moment = step
                self._layout.follow(self._scene())
            else:
                self._caption = step
            self._shell.changed()
            if isinstance(step, ReplayFrame) and not isinstance(self._coming, str):
                await asyncio.sleep(self._layout.pauses.get(step.event_json()["type"], 0))

    def view(self) -> ft.Control:
        shell, scene = self._shell, self._scene()
        words = shell.t(f"{self._game}.guide.{self._caption}") if self._caption else ""
        line = named(words, text(words, 15, theme.NIGHT, bold=True), live=True, expand=True)
        skip = icon_button(ft.Icons.CLOSE, shell.t("learn.skip"), self._leave, theme.NIGHT)
        caption = ft.Container(
            row(line, skip, gap=0),
            key="caption",
            height=shell.device.size[1] - scene.room.height,
            padding=ft.Padding(left=max(12, scene.room.width / 2 - 360)),
            bgcolor=theme.CHALK,
        )
        table = stage(self._layout.draw(scene), scene.room)
        return ft.Column([caption, table], key="guided", spacing=0)

    @property
    def _coming(self) -> ReplayFrame | str | None:
        return self._steps[self._next] if self._next < len(self._steps) else None

    @property
    def _my_move(self) -> Input | None:
        made = self._coming.move if isinstance(self._coming, ReplayFrame) else None
        return self._moment.game.parse_move(made.data) if made and made.seat == _ME else None

    @property
    def _waits_for_a_nod(self) -> bool:
        return isinstance(self._steps[self._next - 1], str) and not self._my_move

    def _scene(self) -> Scene[Any, Any]:
        shell, moment, (width, height) = self._shell, self._moment, self._shell.device.size
        way_on = Offer(shell.t("learn.next"), self._answered.set) if self._waits_for_a_nod else None
        return Scene(
            t=shell.t,
            game=self._game,
            room=Room(width, height - (_CAPTION_HEIGHT if height > 480 else _LOW_CAPTION_HEIGHT)),
            seats=self._seats,
            me=_ME,
            order=order_from(_ME, len(self._seats), passes_right=shell.device.profile.passes_right),
            public=moment.public,
            private=moment.private(_ME),
            event=moment.event_json(),
            can_move=self._my_move is not None,
            move=self._make,
            refuse=self._refuse,
            way_on=way_on if self._coming else Offer(shell.t("learn.done"), self._leave),
        )

    def _make(self, move: Input) -> None:
        t, wanted = self._shell.t, self._my_move
        if move == wanted:
            self._shell.notices.say("")
            self._answered.set()
        elif wanted:
            advice = advise(t, self._game, wanted.to_json())
            self._shell.notices.say(t("learn.this_time", advice=advice))

    def _refuse(self, code: str) -> None:
        self._shell.notices.report(Refusal(code, code), self._game)

    def _leave(self) -> None:
        code = self._shell.navigation.route.query.get("table")
        self._shell.navigation.go(f"/t/{quote(code, safe='')}" if code else "/")


def _seats(shell: Shell, guide: Guide) -> tuple[SeatView, ...]:
    profile = shell.device.profile
    me = SeatView(
        uid=None,
        name=profile.name.strip() or shell.t("learn.you"),
        color=profile.color or PALETTE[0],
        avatar=profile.avatar,
        bot=None,
        ready=True,
        guest=False,
        away=False,
        heir=None,
    )
    rivals = zip(guide.rivals, (color for color in PALETTE if color != me.color), strict=False)
    return me, *(me.model_copy(update={"name": n, "color": c, "bot": "steady"}) for n, c in rivals)


def _steps(game: str, guide: Guide, names: tuple[str, ...]) -> list[ReplayFrame | str]:
    """The game's moments, with each caption after all that followed from the move before it."""
    moves = [{"seat": s[0]} | s[1].to_json() for s in guide.script if not isinstance(s, str)]
    shuffles = tuple(tuple(each.split()) for each in guide.shuffles)
    record = Record(
        game=game,
        players=names,
        options=guide.options,
        first=guide.first,
        shuffles=shuffles,
        moves=tuple(moves),
    )
    steps: list[ReplayFrame | str] = []
    script = iter(guide.script)
    for moment in replay(record):
        while moment.move and isinstance(said := next(script), str):
            steps.append(said)
        steps.append(moment)
    return steps + [each for each in script if isinstance(each, str)]
