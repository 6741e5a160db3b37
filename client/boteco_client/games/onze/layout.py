"""Onze behind the layout protocol."""

from collections.abc import Mapping

import flet as ft

from boteco.games.onze.views import Public
from boteco.games.protocol import PrivateView
from boteco_client.games import Layout, Piece, Scene
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.dock import Dock
from boteco_client.games.onze.felt import Felt
from boteco_client.games.onze.sheet import score_sheet
from boteco_client.locales import Words


class OnzeLayout(Layout[Public, PrivateView]):
    pauses: Mapping[str, float] = {"claimed": 0.9, "melded": 1.2, "scored": 3}

    def __init__(self) -> None:
        self._actions = Actions()

    def follow(self, scene: Scene[Public, PrivateView]) -> None:
        self._actions.follow(scene)

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        dock = Dock(scene, self._actions)
        felt_box, dock_box = scene.room.divide(dock.height)
        felt = Felt(scene, self._actions, felt_box)
        return [*felt.draw(), *dock.draw(dock_box, felt)]

    def scores(self, scene: Scene[Public, PrivateView]) -> ft.Control:
        return score_sheet(scene)

    def standing(self, t: Words, public: Public, seat: int) -> str:
        return t("onze.points", count=public.scores[seat])


LAYOUT = OnzeLayout
