"""The replay of a finished game, with every hand face up."""

import asyncio
import math
from contextlib import suppress
from functools import partial
from typing import Any

import flet as ft

from boteco.core.models import Json
from boteco.games.bots import coach_for
from boteco.games.cards import Cards, sort_cards
from boteco.games.coach import MoveReview, review_move
from boteco.games.records import ReplayFrame, parse_record, replay
from boteco.games.registry import get_game
from boteco.tables.views import SeatView
from boteco_client.backends.restartable import run_restartable
from boteco_client.locales import Translator
from boteco_client.locales.narration import advise
from boteco_client.state.action import Action
from boteco_client.state.tasks import run_together
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import CORNER_ASPECT
from boteco_client.ui.widgets.cards import card_strip, table_stack
from boteco_client.ui.widgets.containers import row, wrapped
from boteco_client.ui.widgets.controls import icon_button
from boteco_client.ui.widgets.dock import prompt
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box, Viewport
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.seat_positions import order_from
from boteco_client.ui.widgets.text import semantics, text
from boteco_client.ui.widgets.toasts import toast_or

_STATUS_HEIGHT = 20
_MAX_MISTAKES = 5
# A smaller difference may be only sampling noise.
_MIN_MISTAKE_COST = 0.2
_GAP, _LARGEST, _SMALLEST, _FACE = 4, 44, 12, 0.8


class Replay:
    def __init__(self, presenter: TablePresenter, record: Json) -> None:
        self._presenter, self._ctx, self._table = presenter, presenter.ctx, presenter.table
        self._moments: list[ReplayFrame] = list(replay(parse_record(record)))
        self._me = presenter.session.seat or 0
        self._game, self._layout = get_game(presenter.game), layout_for(presenter.game)
        events = (each.event_json()["type"] for each in self._moments)
        self._rounds = [n for n, kind in enumerate(events) if kind == self._layout.opens_round]
        self._mistakes: dict[int, MoveReview] | None = None
        self._is_playing, self._interrupted = True, asyncio.Event()
        self._show(1)

    async def run(self) -> None:
        await run_together(self._review(), self._play())

    def view(self) -> ft.Control:
        t, scene = self._ctx.t, self._scene()
        viewport, coach_height = scene.viewport, theme.TOUCH * (coach_for(self._game) is not None)
        status_height = _STATUS_HEIGHT * viewport.scale
        fixed = status_height + coach_height + theme.TOUCH
        hands_height = (
            viewport.height - fixed if viewport.is_landscape else max(96, viewport.height / 5)
        )
        felt, dock = viewport.divide(fixed + hands_height)
        words, rest = dock.inset(theme.GAP, 0).split(status_height)
        hands, rest = rest.split(hands_height)
        coaching, controls = rest.inset(max(0, rest.width - 520) / 2, 0).split(coach_height)
        pieces = [
            *self._layout.draw_felt(scene, felt),
            prompt(words, scene.narration, 0.9 * viewport.scale, is_mine=False),
            open_hands(t, hands, scene.seats, self._moments[self._position].hands, viewport.scale),
            positioned("coaching", coaching, self._coaching() if coach_height else None),
            positioned("controls", controls, self._controls()),
        ]
        width = viewport.width - 2 * theme.BAR_HEIGHT
        bar = sheet_bar(self._presenter, toast_or(t("result.replay"), width))
        return ft.Column([bar, table_stack(pieces, viewport)], key="replay", spacing=0)

    def _scene(self) -> Scene[Any, Any]:
        moment, device = self._moments[self._position], self._ctx.device
        # A latecomer has no seat in the earlier moments.
        seats = zip(self._table.seats, moment.names, strict=False)
        me = self._me if self._me < len(moment.names) else 0
        then = {"away": False, "on_break": False, "heir": None}
        return Scene(
            t=self._ctx.t,
            game=self._table.game,
            viewport=Viewport(device.size[0], device.size[1] - theme.BAR_HEIGHT),
            seats=tuple(seat.model_copy(update=then | {"name": name}) for seat, name in seats),
            me=None,
            order=order_from(me, len(moment.names), passes_right=device.profile.passes_right),
            public=moment.public,
            private=moment.private(me),
            event=moment.event_json(),
        )

    async def _play(self) -> None:
        while True:
            self._interrupted.clear()
            now = self._moments[self._position]
            pause = self._presenter.pause_after(now.event_json(), now.public.turn)
            with suppress(TimeoutError):
                async with asyncio.timeout(max(0.2, pause) if self._is_playing else None):
                    await self._interrupted.wait()
                continue
            self._show(self._position + 1)
            self._is_playing = self._position < len(self._moments) - 1
            self._ctx.changed()

    async def _review(self) -> None:
        if self._mistakes is not None or (coach := coach_for(self._game)) is None:
            return
        judge = partial(review_move, self._game, coach, self._moments, self._me)
        found = [
            await run_restartable(partial(judge, place)) for place in range(1, len(self._moments))
        ]
        costly = [each for each in found if each and each.cost >= _MIN_MISTAKE_COST]
        costly.sort(key=lambda each: -each.cost)
        self._mistakes = {each.frame_index: each for each in costly[:_MAX_MISTAKES]}
        self._ctx.changed()

    def _coaching(self) -> ft.Control:
        t, mistakes = self._ctx.t, self._mistakes
        if not mistakes:
            spoken_text = t("coach.thinking") if mistakes is None else t("coach.nothing")
        elif mistake := mistakes.get(self._position):
            public = self._moments[self._position].public
            cost = self._layout.cost(t, public, round(mistake.cost, 1))
            spoken_text = t(
                "coach.lesson", cost=cost, better=advise(t, self._game.name, mistake.better)
            )
        else:
            spoken_text = t("coach.pick", count=len(mistakes))
        marks = sorted(mistakes or ())
        go = (
            Action(self._go, next((n for n in marks if n > self._position), marks[0]))
            if marks
            else None
        )
        text_color = theme.ACCENT if self._position in marks else theme.CHALK_DIM
        line = semantics(
            spoken_text,
            text(spoken_text, theme.SMALL + 1, text_color, lines=2),
            live=True,
            expand=True,
        )
        return row(line, icon_button(ft.Icons.FLAG, t("coach.next_mark"), go, theme.ACCENT))

    def _controls(self) -> ft.Control:
        t, now, last = self._ctx.t, self._position, len(self._moments) - 1

        def jump(icon: ft.IconData, name: str, to: int) -> ft.Control:
            return icon_button(icon, t(f"replay.{name}"), Action(self._go, to))

        icon, name = (
            (ft.Icons.PAUSE, "pause") if self._is_playing else (ft.Icons.PLAY_ARROW, "play")
        )
        before, after = [n for n in self._rounds if n < now], [n for n in self._rounds if n > now]
        return row(
            jump(ft.Icons.SKIP_PREVIOUS, "round_back", max(before, default=0)),
            jump(ft.Icons.CHEVRON_LEFT, "previous", now - 1),
            icon_button(
                icon, t(f"replay.{name}"), self._toggle_playing, theme.ACCENT, subject="play"
            ),
            jump(ft.Icons.CHEVRON_RIGHT, "next", now + 1),
            jump(ft.Icons.SKIP_NEXT, "round_on", min(after, default=last)),
            ft.Container(text(f"{now}/{last}", theme.SMALL + 1, centered=True), width=72),
            gap=2,
            centered=True,
        )

    def _toggle_playing(self) -> None:
        self._is_playing = not self._is_playing
        if self._position == len(self._moments) - 1:
            self._show(0)
        self._interrupted.set()

    def _go(self, moment: int) -> None:
        self._is_playing = False
        self._interrupted.set()
        self._show(moment)

    def _show(self, moment: int) -> None:
        self._position = max(0, min(moment, len(self._moments) - 1))
        self._layout.on_update(self._scene())


def open_hands(
    t: Translator, box: Box, seats: tuple[SeatView, ...], hands: tuple[Cards, ...], scale: float
) -> ft.Control:
    held = [(seat, sort_cards(cards)) for seat, cards in zip(seats, hands, strict=True) if cards]
    counts = [len(cards) for _, cards in held]
    sizes = range(int(_LARGEST * scale), _SMALLEST, -1)
    fitting = (size for size in sizes if _height(counts, size, box) <= box.height)
    size = next(fitting, _SMALLEST)

    def hand(seat: SeatView, cards: Cards) -> ft.Control:
        shown = row(avatar(seat, size * _FACE), card_strip(cards, size), gap=0)
        shown.tight = True
        return semantics(f"{seat.name}: {t.cards(cards)}", shown)

    return positioned("hands", box, wrapped(*(hand(*each) for each in held), gap=_GAP))


def _height(counts: list[int], size: int, box: Box) -> float:
    lines, spare = 0, 0.0
    for count in counts:
        width = size * (_FACE + count * CORNER_ASPECT)
        if width > box.width:
            return math.inf
        if width > spare:
            lines, spare = lines + 1, box.width
        spare -= width + _GAP
    return lines * (size + _GAP) - _GAP
