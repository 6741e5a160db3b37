"""Mentiroso behind the layout protocol."""

from collections.abc import Mapping

from boteco.games.mentiroso.views import Public
from boteco.model import Json
from boteco_client.games import Piece, Scene
from boteco_client.games.mentiroso.dock import Dock, Selection
from boteco_client.games.mentiroso.felt import Felt
from boteco_client.locales import Words


class MentirosoLayout:
    pauses: Mapping[str, float] = {
        "played": 0.9,
        "caught_lying": 2.8,
        "was_honest": 2.8,
        "pile_taken": 1,
    }

    def __init__(self) -> None:
        self._selection = Selection()

    def draw(self, scene: Scene) -> list[Piece]:
        public = Public.model_validate(scene.public)
        dock = Dock(scene, public, self._selection)
        felt_box, dock_box = scene.room.divide(dock.height)
        felt = Felt(scene, public, felt_box)
        return [*felt.draw(is_naming=self._selection.is_naming), *dock.draw(dock_box, felt)]

    def standing(self, t: Words, public: Json, seat: int) -> str:
        return t("table.cards", count=public["hand_sizes"][seat])


LAYOUT = MentirosoLayout
