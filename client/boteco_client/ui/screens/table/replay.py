"""A finished game again, with every hand open."""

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
from boteco_client.backends.restartable import in_tries
from boteco_client.locales import Words
from boteco_client.locales.narration import advise
from boteco_client.state.tasks import together
from boteco_client.ui.games import Scene, layout_for
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import CORNER_ASPECT
from boteco_client.ui.widgets.cards import stage, strip
from boteco_client.ui.widgets.containers import row, wrapped
from boteco_client.ui.widgets.controls import icon_button
from boteco_client.ui.widgets.dock import news
from boteco_client.ui.widgets.felt import place
from boteco_client.ui.widgets.geometry import Box, Room
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.seat_positions import order_from
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import named, text

_NEWS_HEIGHT = 20
_LESSONS = 5
# Below this, a difference may be only the luck of the samples.
_WORTH_A_WORD = 0.2


class Replay:
    def __init__(self, at: AtTable, record: Json) -> None:
        self._at_table, self._shell, self._table = at, at.shell, at.table
        self._moments: list[ReplayFrame] = list(replay(parse_record(record)))
        self._me = at.session.seat or 0
        self._game, self._layout = get_game(at.game), layout_for(at.game)
        events = (each.event_json()["type"] for each in self._moments)
        self._rounds = [n for n, kind in enumerate(events) if kind == self._layout.opens_round]
        self._lessons: dict[int, MoveReview] | None = None
        self._is_playing, self._interrupted = True, asyncio.Event()
        self._show(1)

    async def run(self) -> None:
        await together(self._review(), self._play())

    def view(self) -> ft.Control:
        t, scene = self._shell.t, self._scene()
        room, coach_height = scene.room, theme.TOUCH * (coach_for(self._game) is not None)
        fixed = _NEWS_HEIGHT + coach_height + theme.TOUCH
        hands_height = room.height - fixed if room.is_sideways else max(96, room.height / 5)
        felt, dock = room.divide(fixed + hands_height)
        words, rest = dock.inset(theme.GAP, 0).split(_NEWS_HEIGHT)
        hands, rest = rest.split(hands_height)
        coaching, controls = rest.inset(max(0, rest.width - 520) / 2, 0).split(coach_height)
        pieces = [
            *self._layout.draw_felt(scene, felt),
            news(words, scene.narration, 1),
            open_hands(t, hands, scene.seats, self._moments[self._at].hands),
            place("coaching", coaching, self._coaching() if coach_height else None),
            place("controls", controls, self._controls()),
        ]
        bar = sheet_bar(self._at_table, t("result.replay"))
        return ft.Column([bar, stage(pieces, room)], key="replay", spacing=0)

    def _scene(self) -> Scene[Any, Any]:
        moment, device = self._moments[self._at], self._shell.device
        seats = zip(self._table.seats, moment.names, strict=True)
        then = {"away": False, "heir": None}
        return Scene(
            t=self._shell.t,
            game=self._table.game,
            room=Room(device.size[0], device.size[1] - theme.BAR_HEIGHT),
            seats=tuple(seat.model_copy(update=then | {"name": name}) for seat, name in seats),
            me=None,
            order=order_from(self._me, len(moment.names), passes_right=device.profile.passes_right),
            public=moment.public,
            private=moment.private(self._me),
            event=moment.event_json(),
        )

    async def _play(self) -> None:
        while True:
            self._interrupted.clear()
            pause = self._at_table.pause_after(self._moments[self._at].event_json())
            with suppress(TimeoutError):
                async with asyncio.timeout(max(0.2, pause) if self._is_playing else None):
                    await self._interrupted.wait()
                continue
            self._show(self._at + 1)
            self._is_playing = self._at < len(self._moments) - 1
            self._shell.changed()

    async def _review(self) -> None:
        if self._lessons is not None or (coach := coach_for(self._game)) is None:
            return
        judge = partial(review_move, self._game, coach, self._moments, self._me)
        found = [await in_tries(partial(judge, place)) for place in range(1, len(self._moments))]
        costly = [each for each in found if each and each.cost >= _WORTH_A_WORD]
        costly.sort(key=lambda each: -each.cost)
        self._lessons = {each.frame_index: each for each in costly[:_LESSONS]}
        self._shell.changed()

    def _coaching(self) -> ft.Control:
        t, lessons = self._shell.t, self._lessons
        if not lessons:
            said = t("coach.thinking") if lessons is None else t("coach.nothing")
        elif lesson := lessons.get(self._at):
            cost = f"{lesson.cost:.1f}".replace(".", t("coach.decimal_point"))
            said = t("coach.lesson", cost=cost, better=advise(t, self._game.name, lesson.better))
        else:
            said = t("coach.pick", count=len(lessons))
        marks = sorted(lessons or ())
        go = Do(self._go, next((n for n in marks if n > self._at), marks[0])) if marks else None
        ink = theme.ACCENT if self._at in marks else theme.CHALK_DIM
        line = named(said, text(said, theme.SMALL + 1, ink, lines=2), live=True, expand=True)
        return row(line, icon_button(ft.Icons.FLAG, t("coach.next_mark"), go, theme.ACCENT))

    def _controls(self) -> ft.Control:
        t, now, last = self._shell.t, self._at, len(self._moments) - 1

        def jump(icon: ft.IconData, name: str, to: int) -> ft.Control:
            return icon_button(icon, t(f"replay.{name}"), Do(self._go, to))

        icon, name = (
            (ft.Icons.PAUSE, "pause") if self._is_playing else (ft.Icons.PLAY_ARROW, "play")
        )
        before, after = [n for n in self._rounds if n < now], [n for n in self._rounds if n > now]
        return row(
            jump(ft.Icons.SKIP_PREVIOUS, "round_back", max(before, default=0)),
            jump(ft.Icons.CHEVRON_LEFT, "previous", now - 1),
            icon_button(icon, t(f"replay.{name}"), self._flip, theme.ACCENT, subject="play"),
            jump(ft.Icons.CHEVRON_RIGHT, "next", now + 1),
            jump(ft.Icons.SKIP_NEXT, "round_on", min(after, default=last)),
            ft.Container(text(f"{now}/{last}", theme.SMALL + 1, centered=True), width=72),
            centered=True,
        )

    def _flip(self) -> None:
        self._is_playing = not self._is_playing
        if self._at == len(self._moments) - 1:
            self._show(0)
        self._interrupted.set()

    def _go(self, moment: int) -> None:
        self._is_playing = False
        self._interrupted.set()
        self._show(moment)

    def _show(self, moment: int) -> None:
        self._at = max(0, min(moment, len(self._moments) - 1))
        self._layout.follow(self._scene())


_GAP, _LARGEST, _SMALLEST, _FACE = 4, 44, 12, 0.8


def open_hands(
    t: Words, box: Box, seats: tuple[SeatView, ...], hands: tuple[Cards, ...]
) -> ft.Control:
    held = [(seat, sort_cards(cards)) for seat, cards in zip(seats, hands, strict=True) if cards]
    counts = [len(cards) for _, cards in held]
    fitting = (s for s in range(_LARGEST, _SMALLEST, -1) if _height(counts, s, box) <= box.height)
    size = next(fitting, _SMALLEST)

    def hand(seat: SeatView, cards: Cards) -> ft.Control:
        shown = row(avatar(seat, size * _FACE), strip(cards, size), gap=0)
        shown.tight = True
        return named(f"{seat.name}: {t.cards(cards)}", shown)

    return place("hands", box, wrapped(*(hand(*each) for each in held), gap=_GAP))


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
