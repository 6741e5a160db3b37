"""Fodinha behind the layout protocol."""

from collections.abc import Mapping

from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Layout, Piece, Scene
from boteco_client.games.fodinha.dock import Asides, Dock
from boteco_client.games.fodinha.felt import Felt
from boteco_client.games.fodinha.trick import Middle
from boteco_client.locales import Words


class FodinhaLayout(Layout[Public, Private]):
    pauses: Mapping[str, float] = {
        "dealt": 0.8,
        "bid": 0.6,
        "played": 0.6,
        "trick_taken": 1.5,
        "trick_tied": 1.8,
        "scored": 2.4,
    }

    def __init__(self) -> None:
        self._asides = Asides()

    def follow(self, scene: Scene[Public, Private]) -> None:
        if scene.event != self._asides.event:
            self._asides = Asides(scene.event)

    def draw(self, scene: Scene[Public, Private]) -> list[Piece]:
        dock = Dock(scene, self._asides)
        felt_box, dock_box = scene.room.divide(dock.height)
        felt = Felt(scene, felt_box)
        middle = Middle(scene, felt.seating).draw(looks_back=self._asides.looks_back)
        return [*felt.draw(), *middle, *dock.draw(dock_box, felt.seating)]

    def standing(self, t: Words, public: Public, seat: int) -> str:
        if lives := public.lives[seat]:
            return t("fodinha.lives", count=lives)
        return t("fodinha.result.out_in", round=public.bids_made[seat])


LAYOUT = FodinhaLayout
