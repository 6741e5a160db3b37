"""Onze's `Layout`."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

import flet as ft

from boteco.core.models import Json
from boteco.games.game import PrivateView
from boteco.games.onze.views import Public
from boteco_client.locales import Translator
from boteco_client.state.table.speech import Mood
from boteco_client.ui.games import Layout, Scene, Statistics
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.dock import Dock
from boteco_client.ui.games.onze.felt import Felt
from boteco_client.ui.games.onze.keyboard import Keyboard
from boteco_client.ui.games.onze.round_sheet import caught_hands, how_it_ended, round_sheet
from boteco_client.ui.games.onze.score_sheet import score_sheet
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.geometry import Box

_LAST_SHEET_SECONDS = 12


class OnzeLayout(Layout[Public, PrivateView]):
    opens_round, ends_round = "dealt", "scored"
    pauses: Mapping[str, float] = {"dealt": 1, "claimed": 0.9, "melded": 1.2, "scored": 4}
    scoring_events = ("scored",)
    tv_height = 500
    awards: Mapping[str, Callable[[Statistics], float]] = {
        "quick_hands": itemgetter("claims"),
        "builder": itemgetter("contracts"),
    }

    def __init__(self) -> None:
        self._actions = OnzeActions()
        self._keyboard = Keyboard(self._actions)

    def on_update(self, scene: Scene[Public, PrivateView]) -> None:
        self._actions.on_update(scene)

    def on_key(self, scene: Scene[Public, PrivateView], key: str) -> str | None:
        return self._keyboard.on_key(key)

    def pause_after(self, event: Json, turn: Sequence[int]) -> float:
        is_last_sheet = event["type"] == "scored" and not turn
        return _LAST_SHEET_SECONDS if is_last_sheet else super().pause_after(event, turn)

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        self._actions.scene = scene
        dock = Dock(self._actions)
        if finished := self._actions.finished_round:
            whole = Box(0, 0, *scene.viewport)
            sheet, controls = whole.split(whole.height - dock.controls_height - 2)
            return [round_sheet(scene, finished, sheet), *dock.controls(controls)]
        felt_box, dock_box = scene.viewport.divide(dock.height)
        felt = Felt(self._actions, felt_box)
        return [*felt.draw(), *dock.controls(dock_box), *dock.cards(dock_box, felt)]

    def draw_felt(self, scene: Scene[Public, PrivateView], box: Box) -> list[Piece]:
        self._actions.scene = scene
        if finished := self._actions.finished_round:
            return [round_sheet(scene, finished, box)]
        return Felt(self._actions, box).draw()

    def commentary(self, scene: Scene[Public, PrivateView]) -> str:
        is_scored = scene.event["type"] == "scored"
        return how_it_ended(scene, scene.public) if is_scored else scene.narration

    def past_round(
        self, scene: Scene[Public, PrivateView], events: list[Json], rounds_ago: int
    ) -> list[ft.Control]:
        ends = (event for event in events if event["type"] == "scored")
        hands = (board for scored in ends for board in caught_hands(scene, scored))
        return [*super().past_round(scene, events, rounds_ago), *hands]

    def moods(self, scene: Scene[Public, PrivateView]) -> Mapping[int, Mood]:
        match scene.event:
            case {"type": "melded", "seat": seat}:
                return {seat: "glad"}
            case {"type": "scored", "points": points}:
                return {points.index(max(points)): "sore"}
        return {}

    def summary(self, t: Translator, statistics: Statistics) -> str:
        return t("onze.contracts_laid", count=statistics["contracts"])

    def scores(self, scene: Scene[Public, PrivateView], events: list[Json]) -> ft.Control:
        return score_sheet(scene, events)

    def standing(self, t: Translator, public: Public, seat: int) -> str:
        return t("table.points", count=public.scores[seat])


LAYOUT = OnzeLayout
