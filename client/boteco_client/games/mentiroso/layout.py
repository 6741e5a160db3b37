"""Mentiroso behind the layout protocol."""

from collections.abc import Mapping

from boteco.games.mentiroso.views import Public
from boteco.games.protocol import PrivateView
from boteco_client.games import Layout, Piece, Scene
from boteco_client.games.mentiroso.dock import Dock, Selection
from boteco_client.games.mentiroso.felt import Felt
from boteco_client.locales import Words


class MentirosoLayout(Layout[Public, PrivateView]):
    pauses: Mapping[str, float] = {
        "played": 0.9,
        "caught_lying": 2.8,
        "was_honest": 2.8,
        "pile_taken": 1,
    }

    def __init__(self) -> None:
        self._selection = Selection()

    def follow(self, scene: Scene[Public, PrivateView]) -> None:
        self._selection.cards &= set(scene.private.cards)
        self._selection.is_naming &= scene.is_my_turn and bool(self._selection.cards)

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        dock = Dock(scene, self._selection)
        felt_box, dock_box = scene.room.divide(dock.height)
        felt = Felt(scene, felt_box)
        return [*felt.draw(is_naming=self._selection.is_naming), *dock.draw(dock_box, felt)]

    def standing(self, t: Words, public: Public, seat: int) -> str:
        return t("table.cards", count=public.hand_sizes[seat])


LAYOUT = MentirosoLayout
