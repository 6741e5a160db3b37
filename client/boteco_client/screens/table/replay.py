"""Stepping through a finished game with every hand open."""

import asyncio
from functools import partial
from typing import Any

import flet as ft

from boteco.bots import coach_for
from boteco.bots.coach import Verdict, verdicts
from boteco.games.cards import in_plain_order
from boteco.games.records import Moment, parse_record, replay
from boteco.games.registry import game_named
from boteco.model import Json
from boteco_client.games import Scene, layout_for
from boteco_client.locales.narration import advise
from boteco_client.screens.table.at_table import AtTable
from boteco_client.screens.table.bar import sheet_bar
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, page, row, wrapped
from boteco_client.widgets.cards import stage, strip
from boteco_client.widgets.controls import choice, icon_button
from boteco_client.widgets.geometry import Room
from boteco_client.widgets.lettering import hint, named, text
from boteco_client.widgets.taps import Do

_CARDS_A_STRIP = 13
_TABLE_WIDTH, _TABLE_HEIGHT, _HANDS_WIDTH = 720, 530, 340
_LEAP = 20
_LESSONS = 5
# Below this, a difference may be only the luck of the samples.
_WORTH_A_WORD = 0.2


class Replay:
    def __init__(self, at: AtTable, record: Json) -> None:
        self._at_table, self._shell, self._table = at, at.shell, at.table
        self._moments: list[Moment] = list(replay(parse_record(record)))
        self._me = at.session.seat or 0
        self._game, self._layout = game_named(at.game), layout_for(at.game)
        self._lessons: list[Verdict] | None = None
        self._go(1)

    def view(self) -> ft.Control:
        t, moment = self._shell.t, self._moments[self._at]
        (width, height), margins = self._shell.device.size, 2 * (theme.MARGIN - 4)
        hands = chalkboard(
            wrapped(*(self._hand(name, moment, n) for n, name in enumerate(moment.names)))
        )
        bar, controls = partial(sheet_bar, self._at_table, t("result.replay")), self._controls()
        if width < height:
            table = self._table_in(Room(min(width - margins, theme.COLUMN_WIDTH), _TABLE_HEIGHT))
            return page(
                "replay", width, [*self._coaching(), table, hands], bar=bar(), foot=controls
            )
        below_bar = height - theme.BAR_HEIGHT - theme.MARGIN
        side = column(*self._coaching(), hands)
        if width < _TABLE_WIDTH + _HANDS_WIDTH + 2 * margins:
            body = [self._table_in(Room(width - margins, below_bar)), side]
        else:
            table = self._table_in(Room(_TABLE_WIDTH, below_bar))
            body = [row(table, ft.Container(side, width=_HANDS_WIDTH), centered=True)]
        tools = ft.Container(controls, width=_HANDS_WIDTH)
        return page("replay", width, body, bar=bar(tools), widest=width)

    def _table_in(self, room: Room) -> ft.Control:
        return stage(self._layout.draw(self._scene(room)), room)

    def _scene(self, room: Room) -> Scene[Any, Any]:
        moment = self._moments[self._at]
        seats = zip(self._table.seats, moment.names, strict=True)
        then = {"away": False, "heir": None}
        return Scene(
            t=self._shell.t,
            game=self._table.game,
            room=room,
            seats=tuple(seat.model_copy(update=then | {"name": name}) for seat, name in seats),
            me=self._me,
            public=moment.public,
            private=moment.private(self._me),
            event=moment.told(),
        )

    async def review(self) -> None:
        if self._lessons is not None or (coach := coach_for(self._game)) is None:
            return
        found = []
        for verdict in verdicts(self._game, coach, self._moments, self._me):
            found.append(verdict)
            await asyncio.sleep(0.001)  # Other pages may share this event loop.
        costly = sorted(
            (each for each in found if each.cost >= _WORTH_A_WORD), key=lambda e: -e.cost
        )
        self._lessons = sorted(costly[:_LESSONS], key=lambda each: each.moment)

    def _coaching(self) -> list[ft.Control]:
        t, lessons = self._shell.t, self._lessons
        if coach_for(self._game) is None:
            return []
        if not lessons:
            return [hint(t("coach.thinking") if lessons is None else t("coach.nothing"))]

        def cost(lesson: Verdict) -> str:
            return f"{lesson.cost:.1f}".replace(".", t("coach.decimal_point"))

        marks = (
            choice(f"-{cost(each)}", Do(self._go, each.moment), chosen=each.moment == self._at)
            for each in lessons
        )
        said = t("coach.pick")
        for each in lessons:
            if each.moment == self._at:
                better = advise(t, self._game.name, each.better)
                said = t("coach.lesson", cost=cost(each), better=better)
        return [column(named(said, hint(said), live=True), row(*marks, gap=4), gap=4)]

    def _hand(self, name: str, moment: Moment, seat: int) -> ft.Control:
        cards = in_plain_order(moment.hands[seat])
        strips = [
            strip(cards[at : at + _CARDS_A_STRIP], 36)
            for at in range(0, len(cards), _CARDS_A_STRIP)
        ]
        label = text(name, theme.SMALL, lines=1)
        label.width = 72
        shown = ft.Column([label, *strips], spacing=2, tight=True)
        return named(f"{name}: {self._shell.t.cards(cards)}", shown)

    def _controls(self) -> ft.Control:
        t, last = self._shell.t, len(self._moments) - 1

        def step(icon: ft.IconData, name: str, by: int) -> ft.Control:
            return icon_button(icon, name, Do(self._go, self._at + by))

        return row(
            step(ft.Icons.KEYBOARD_DOUBLE_ARROW_LEFT, t("replay.far_back"), -_LEAP),
            step(ft.Icons.CHEVRON_LEFT, t("replay.previous"), -1),
            text(f"{self._at}/{last}", centered=True, expand=True),
            step(ft.Icons.CHEVRON_RIGHT, t("replay.next"), 1),
            step(ft.Icons.KEYBOARD_DOUBLE_ARROW_RIGHT, t("replay.far_on"), _LEAP),
            gap=0,
        )

    def _go(self, moment: int) -> None:
        self._at = max(0, min(moment, len(self._moments) - 1))
        self._layout.follow(self._scene(Room(*self._shell.device.size)))
