"""Fodinha behind the layout protocol."""

from collections.abc import Mapping

from boteco.games.fodinha.views import Private, Public
from boteco.model import Json
from boteco_client.games import Piece, Scene
from boteco_client.games.fodinha.dock import Dock
from boteco_client.games.fodinha.felt import Felt
from boteco_client.games.fodinha.trick import Middle
from boteco_client.locales import Words


class FodinhaLayout:
    pauses: Mapping[str, float] = {
        "dealt": 0.8,
        "bid": 0.6,
        "played": 0.6,
        "trick_taken": 1.5,
        "trick_tied": 1.8,
        "scored": 2.4,
    }

    def __init__(self) -> None:
        self._looked_back_at: Json | None = None

    def draw(self, scene: Scene) -> list[Piece]:
        public = Public.model_validate(scene.public)
        private = Private.model_validate(scene.private or {"seat": scene.bottom, "cards": ()})

        def look_back() -> None:
            self._looked_back_at = None if looks_back else scene.event
            scene.repaint()

        looks_back = self._looked_back_at == scene.event
        dock = Dock(scene, public, private, look_back)
        felt_box, dock_box = scene.room.divide(dock.height)
        felt = Felt(scene, public, felt_box)
        middle = Middle(scene, public, private, felt.seating).draw(looks_back=looks_back)
        return [*felt.draw(), *middle, *dock.draw(dock_box, felt.seating)]

    def standing(self, t: Words, public: Json, seat: int) -> str:
        if lives := public["lives"][seat]:
            return t("fodinha.lives", count=lives)
        return t("fodinha.result.out_in", round=public["bids_made"][seat])


LAYOUT = FodinhaLayout
