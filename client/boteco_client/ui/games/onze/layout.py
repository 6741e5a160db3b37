"""Onze's `Layout`."""

from collections.abc import Callable, Mapping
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
from boteco_client.ui.games.onze.score_sheet import score_sheet
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.geometry import Box


class OnzeLayout(Layout[Public, PrivateView]):
    opens_round, ends_round = "dealt", "scored"
    pauses: Mapping[str, float] = {"claimed": 0.9, "melded": 1.2, "scored": 3}
    awards: Mapping[str, Callable[[Statistics], float]] = {
        "quick_hands": itemgetter("claims"),
        "builder": itemgetter("contracts"),
    }

    def __init__(self) -> None:
        self._actions = OnzeActions()

    def on_update(self, scene: Scene[Public, PrivateView]) -> None:
        self._actions.on_update(scene)

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        dock = Dock(scene, self._actions)
        felt_box, dock_box = scene.viewport.divide(dock.height)
        felt = Felt(scene, self._actions, felt_box)
        return [*felt.draw(), *dock.draw(dock_box, felt)]

    def draw_felt(self, scene: Scene[Public, PrivateView], box: Box) -> list[Piece]:
        return Felt(scene, self._actions, box).draw()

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
        return score_sheet(scene)

    def standing(self, t: Translator, public: Public, seat: int) -> str:
        return t("table.points", count=public.scores[seat])


LAYOUT = OnzeLayout
