"""Mentiroso's `Layout`."""

from collections.abc import Callable, Mapping
from operator import itemgetter

from boteco.games.game import PrivateView
from boteco.games.mentiroso.views import Public
from boteco_client.locales import Translator
from boteco_client.state.table.speech import Mood
from boteco_client.ui.games import Layout, Scene, Statistics
from boteco_client.ui.games.mentiroso.dock import Dock
from boteco_client.ui.games.mentiroso.felt import Felt, Summary
from boteco_client.ui.games.mentiroso.selection import Selection
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.geometry import Box


class MentirosoLayout(Layout[Public, PrivateView]):
    pauses: Mapping[str, float] = {
        "played": 0.9,
        "caught_lying": 2.8,
        "was_honest": 2.8,
        "pile_taken": 1,
    }
    opens_round = ends_round = "pile_taken"
    awards: Mapping[str, Callable[[Statistics], float]] = {
        "lie_detector": itemgetter("right_challenges"),
        "long_nose": itemgetter("times_caught"),
    }

    def __init__(self) -> None:
        self._selection = Selection()

    def on_update(self, scene: Scene[Public, PrivateView]) -> None:
        self._selection.on_update(scene)

    def on_key(self, scene: Scene[Public, PrivateView], key: str) -> str | None:
        return self._selection.on_key(scene, key)

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        dock = Dock(scene, self._selection)
        felt_box, dock_box = scene.viewport.divide(dock.height)
        felt = Summary(scene, felt_box) if scene.is_hand_only else Felt(scene, felt_box)
        return [*felt.draw(is_naming=self._selection.is_naming), *dock.draw(dock_box, felt)]

    def draw_felt(self, scene: Scene[Public, PrivateView], box: Box) -> list[Piece]:
        return Felt(scene, box).draw()

    def moods(self, scene: Scene[Public, PrivateView]) -> Mapping[int, Mood]:
        match scene.event:
            case {"type": "caught_lying", "seat": caller, "accused": liar}:
                return {caller: "glad", liar: "sore"}
            case {"type": "was_honest", "seat": caller, "accused": honest}:
                return {caller: "sore", honest: "glad"}
        return {}

    def summary(self, t: Translator, statistics: Statistics) -> str:
        right, calls = statistics["right_challenges"], statistics["challenges"]
        return t("mentiroso.right_calls", right=right, calls=calls)

    def standing(self, t: Translator, public: Public, seat: int) -> str:
        return t("table.cards", count=public.hand_sizes[seat])


LAYOUT = MentirosoLayout
