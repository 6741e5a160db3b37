"""Stepping through a finished game with every hand open."""

import asyncio
from functools import partial

import flet as ft

from boteco.bots import Coach, coach_for
from boteco.bots.coach import Verdict, verdicts
from boteco.games.cards import in_plain_order
from boteco.games.records import Moment, parse_record, replay
from boteco.games.registry import game_named
from boteco.model import Json
from boteco.tables.documents import TableDocument
from boteco_client.games import Scene, layout_for
from boteco_client.locales.narration import advise
from boteco_client.screens.sheets import sheet_bar
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, page, row, wrapped
from boteco_client.widgets.cards import Stage, strip
from boteco_client.widgets.controls import Handler, choice, icon_button
from boteco_client.widgets.geometry import Room
from boteco_client.widgets.lettering import hint, named, text

_CARDS_A_STRIP = 13
_TABLE_WIDTH, _TABLE_HEIGHT, _HANDS_WIDTH = 720, 530, 340
_LEAP = 20
_LESSONS = 5
# Below this, a difference may be only the luck of the samples.
_WORTH_A_WORD = 0.2


class Replay:
    def __init__(self, shell: Shell, table: TableDocument, record: Json) -> None:
        self._shell, self._table = shell, table
        self._moments: list[Moment] = list(replay(parse_record(record)))
        self._me = table.seat_of(shell.backend.uid) or 0
        self._layout, self._stage = layout_for(table.game), Stage()
        self._at = min(1, len(self._moments) - 1)
        self._game = game_named(table.game)
        self._lessons: list[Verdict] | None = None
        if coach := coach_for(self._game):
            shell.spawn(self._review(coach))

    def view(self, on_close: Handler) -> ft.Control:
        shell, t, moment = self._shell, self._shell.t, self._moments[self._at]
        (width, height), margins = shell.size, 2 * (theme.MARGIN - 4)
        hands = chalkboard(
            wrapped(*(self._hand(name, moment, n) for n, name in enumerate(moment.names)))
        )
        bar, controls = partial(sheet_bar, shell, t("result.replay"), on_close), self._controls()
        if width < height:
            table = self._table_at(
                moment, Room(min(width - margins, theme.COLUMN_WIDTH), _TABLE_HEIGHT)
            )
            return page(
                "replay", width, [*self._coaching(), table, hands], bar=bar(), foot=controls
            )
        below_bar = height - theme.BAR_HEIGHT - theme.MARGIN
        side = column(*self._coaching(), hands)
        if width < _TABLE_WIDTH + _HANDS_WIDTH + 2 * margins:
            body = [self._table_at(moment, Room(width - margins, below_bar)), side]
        else:
            table = self._table_at(moment, Room(_TABLE_WIDTH, below_bar))
            body = [row(table, ft.Container(side, width=_HANDS_WIDTH), centered=True)]
        tools = ft.Container(controls, width=_HANDS_WIDTH)
        return page("replay", width, body, bar=bar(tools), widest=width)

    def _table_at(self, moment: Moment, room: Room) -> ft.Control:
        scene = Scene(
            t=self._shell.t,
            game=self._table.game,
            room=room,
            seats=tuple(
                seat.model_copy(update={"name": name})
                for seat, name in zip(self._table.seats, moment.names, strict=True)
            ),
            me=self._me,
            public=moment.public.to_json(),
            private=moment.private(self._me).to_json(),
            event=moment.told(),
        )
        pieces = self._stage.draw(self._layout.draw(scene))
        if self._stage.is_mid_flight:
            self._shell.repaint(Stage.TAKE_OFF_SECONDS)
        return ft.Stack(pieces, width=room.width, height=room.height)

    async def _review(self, coach: Coach) -> None:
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
            choice(f"-{cost(each)}", partial(self._go, each.moment), chosen=each.moment == self._at)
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
            return icon_button(icon, name, lambda: self._go(self._at + by))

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
        self._shell.repaint()
