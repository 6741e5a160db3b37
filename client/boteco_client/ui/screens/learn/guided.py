"""The guided game: a script that is played by the real rules and layout, with no server."""

import asyncio
from typing import Any
from urllib.parse import quote

import flet as ft

from boteco.core.errors import Refusal
from boteco.core.models import Input
from boteco.core.text import PALETTE
from boteco.games.records import Record, ReplayFrame, replay
from boteco.tables.views import SeatView
from boteco_client.locales.narration import advise
from boteco_client.state.context import AppContext
from boteco_client.ui.games import Guide, Scene, guide_for, layout_for
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import table_stack
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.geometry import Viewport
from boteco_client.ui.widgets.players import plain_seat
from boteco_client.ui.widgets.seat_positions import order_from
from boteco_client.ui.widgets.text import fitted_text, semantics
from boteco_client.ui.widgets.toasts import TOASTS

_CAPTION_HEIGHT, _LOW_CAPTION_HEIGHT = 92, 48
_NEXT_WIDTH = 84
_ME = 0


class GuidedGameScreen(Screen):
    def __init__(self, ctx: AppContext, game: str) -> None:
        self._ctx, self._game, self._layout = ctx, game, layout_for(game)
        guide = guide_for(game)
        self._seats = _seats(ctx, guide)
        self._steps = _steps(game, guide, tuple(seat.name for seat in self._seats))
        self._next, self._caption, self._answered = 1, "", asyncio.Event()
        self._moment = next(step for step in self._steps if isinstance(step, ReplayFrame))

    async def run(self) -> None:
        while self._next < len(self._steps):
            if self._my_move or self._waits_for_next:
                await self._answered.wait()
                self._answered.clear()
            step, self._next = self._steps[self._next], self._next + 1
            if isinstance(step, ReplayFrame):
                self._moment = step
                self._layout.on_update(self._scene())
            else:
                self._caption = step
                self._layout.on_update(self._scene())
            self._ctx.changed()
            if isinstance(step, ReplayFrame) and not isinstance(self._next_step, str):
                await asyncio.sleep(self._layout.pause_after(step.event_json(), step.public.turn))

    def view(self) -> ft.Control:
        ctx, scene = self._ctx, self._scene()
        t, width = ctx.t, scene.viewport.dock_width
        height = ctx.device.size[1] - scene.viewport.height
        # A toast only ever says what to do instead, so it takes the caption's place.
        lesson = t(f"{self._game}.guide.{self._caption}") if self._caption else ""
        words = TOASTS.get().message or lesson
        room = width - theme.TOUCH - _NEXT_WIDTH - theme.MARGIN
        largest = theme.BODY * scene.viewport.scale
        line = fitted_text(words, room, height, theme.NIGHT, largest=largest, bold=True)
        caption = ft.Container(
            row(
                icon_button(ft.Icons.CLOSE, t("learn.skip"), self._leave, theme.NIGHT),
                semantics(words, line, live=True, expand=True),
                self._way_on(),
                gap=2,
            ),
            key="caption",
            height=height,
            padding=ft.Padding.symmetric(horizontal=(scene.viewport.width - width) / 2 + 2),
            bgcolor=theme.CHALK,
        )
        table = table_stack(self._layout.draw(scene), scene.viewport)
        return ft.Column([caption, table], key="guided", spacing=0)

    def on_key(self, key: str) -> str | None:
        self._ctx.changed()
        return self._layout.on_key(self._scene(), key)

    def _way_on(self) -> ft.Control:
        t = self._ctx.t
        if not self._next_step:
            return button(t("learn.done"), self._leave, primary=True, width=_NEXT_WIDTH)
        if self._waits_for_next:
            return button(t("learn.next"), self._answered.set, primary=True, width=_NEXT_WIDTH)
        return ft.Container(width=_NEXT_WIDTH)

    @property
    def _next_step(self) -> ReplayFrame | str | None:
        return self._steps[self._next] if self._next < len(self._steps) else None

    @property
    def _my_move(self) -> Input | None:
        made = self._next_step.move if isinstance(self._next_step, ReplayFrame) else None
        return self._moment.game.parse_move(made.data) if made and made.seat == _ME else None

    @property
    def _waits_for_next(self) -> bool:
        return isinstance(self._steps[self._next - 1], str) and not self._my_move

    def _scene(self) -> Scene[Any, Any]:
        ctx, moment, (width, height) = self._ctx, self._moment, self._ctx.device.size
        return Scene(
            t=ctx.t,
            game=self._game,
            viewport=Viewport(
                width, height - (_CAPTION_HEIGHT if height > 480 else _LOW_CAPTION_HEIGHT)
            ),
            seats=self._seats,
            me=_ME,
            order=order_from(_ME, len(self._seats), passes_right=ctx.device.profile.passes_right),
            public=moment.public,
            private=moment.private(_ME),
            event=moment.event_json(),
            can_move=self._my_move is not None,
            move=self._make,
            refuse=self._refuse,
            one_tap=ctx.device.profile.one_tap,
        )

    def _make(self, move: Input) -> None:
        t, wanted = self._ctx.t, self._my_move
        if move == wanted:
            self._ctx.toasts.show("")
            self._answered.set()
        elif wanted:
            advice = advise(t, self._game, wanted.to_json())
            self._ctx.toasts.show(t("learn.this_time", advice=advice))

    def _refuse(self, code: str) -> None:
        self._ctx.toasts.report(Refusal(code, code), self._game)

    def _leave(self) -> None:
        code = self._ctx.navigation.route.query.get("table")
        self._ctx.navigation.go(f"/t/{quote(code, safe='')}" if code else "/")


def _seats(ctx: AppContext, guide: Guide) -> tuple[SeatView, ...]:
    profile = ctx.device.profile
    name = profile.name.strip() or ctx.t("learn.you")
    me = plain_seat(name, profile.color or PALETTE[0], profile.avatar)
    rivals = zip(guide.rivals, (color for color in PALETTE if color != me.color), strict=False)
    return me, *(me.model_copy(update={"name": n, "color": c, "bot": "steady"}) for n, c in rivals)


def _steps(game: str, guide: Guide, names: tuple[str, ...]) -> list[ReplayFrame | str]:
    """Returns the game's moments, with each caption after all the events of the move before it."""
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
        while moment.move and isinstance(spoken_text := next(script), str):
            steps.append(spoken_text)
        steps.append(moment)
    return steps + [each for each in script if isinstance(each, str)]
