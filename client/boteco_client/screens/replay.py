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
from boteco_client.screens.sheets import sheet
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, panel, row, wrapped
from boteco_client.widgets.cards import Stage, strip
from boteco_client.widgets.controls import Handler, choice, icon_button
from boteco_client.widgets.geometry import Room
from boteco_client.widgets.lettering import hint, named, text

_CARDS_A_STRIP = 13
_TABLE_HEIGHT = 560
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
        scene = Scene(
            t=t,
            game=self._table.game,
            room=Room(min(shell.size[0] - 24, theme.COLUMN_WIDTH), _TABLE_HEIGHT),
            seats=self._table.seats,
            me=self._me,
            public=moment.public.to_json(),
            private=moment.private(self._me).to_json(),
            event=moment.event.to_json() if moment.event else {"type": "started"},
        )
        table = ft.Stack(self._stage.draw(self._layout.draw(scene)), height=_TABLE_HEIGHT)
        if self._stage.is_mid_flight:
            shell.repaint(Stage.TAKE_OFF_SECONDS)
        hands = chalkboard(
            wrapped(*(self._hand(name, moment, n) for n, name in enumerate(scene.names)))
        )
        foot = column(
            named(scene.narration, text(scene.narration, centered=True, lines=2), live=True),
            self._controls(),
            gap=0,
        )
        return sheet(shell, t("result.replay"), [*self._coaching(), hands, table], on_close, foot)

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
            return [panel(hint(t("coach.thinking") if lessons is None else t("coach.nothing")))]
        marks = (
            choice(
                str(each.moment),
                partial(self._go, each.moment - self._at),
                chosen=each.moment == self._at,
            )
            for each in lessons
        )
        said = t("coach.pick")
        for each in lessons:
            if each.moment == self._at:
                cost = f"{each.cost:.1f}".replace(".", t("coach.decimal_point"))
                said = t("coach.lesson", cost=cost, better=advise(t, self._game.name, each.better))
        return [panel(named(said, text(said), live=True), row(*marks, gap=4))]

    def _hand(self, name: str, moment: Moment, seat: int) -> ft.Control:
        cards = in_plain_order(moment.hands[seat])
        strips = [
            strip(cards[at : at + _CARDS_A_STRIP], 36)
            for at in range(0, len(cards), _CARDS_A_STRIP)
        ]
        label = text(name, theme.SMALL, lines=1)
        label.width = 72
        shown = ft.Column([label, *strips], spacing=2, tight=True)
        return named(f"{name}: {', '.join(map(self._shell.t.card, cards))}", shown)

    def _controls(self) -> ft.Control:
        t = self._shell.t
        return row(
            icon_button(
                ft.Icons.KEYBOARD_DOUBLE_ARROW_LEFT, t("replay.far_back"), partial(self._go, -_LEAP)
            ),
            icon_button(ft.Icons.CHEVRON_LEFT, t("replay.previous"), partial(self._go, -1)),
            text(f"{self._at}/{len(self._moments) - 1}", centered=True, expand=True),
            icon_button(ft.Icons.CHEVRON_RIGHT, t("replay.next"), partial(self._go, 1)),
            icon_button(
                ft.Icons.KEYBOARD_DOUBLE_ARROW_RIGHT, t("replay.far_on"), partial(self._go, _LEAP)
            ),
        )

    def _go(self, steps: int) -> None:
        self._at = max(0, min(self._at + steps, len(self._moments) - 1))
        self._shell.repaint()
