"""Onze behind the layout protocol."""

from collections.abc import Mapping

from boteco.games.onze.views import Public
from boteco.model import Json
from boteco_client.games import Piece, Scene
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.dock import Dock
from boteco_client.games.onze.felt import Felt
from boteco_client.games.onze.hand import Hand, card_of
from boteco_client.locales import Words


class OnzeLayout:
    pauses: Mapping[str, float] = {"claimed": 0.9, "melded": 1.2, "scored": 3}

    def __init__(self) -> None:
        self._hand, self._round = Hand(), 0
        self._shows_scores = False

    def draw(self, scene: Scene) -> list[Piece]:
        public = Public.model_validate(scene.public)
        self._keep_order(scene, public)
        actions = Actions(scene, public, self._hand)

        def toggle_scores() -> None:
            self._shows_scores = not self._shows_scores
            scene.repaint()

        dock = Dock(actions, toggle_scores)
        felt_box, dock_box = scene.room.divide(dock.height)
        between_rounds = public.phase in ("deal", "over") and bool(public.sheet)
        felt = Felt(actions, felt_box)
        table = felt.draw(shows_scores=self._shows_scores != between_rounds)
        return [*table, *dock.draw(dock_box, felt)]

    def standing(self, t: Words, public: Json, seat: int) -> str:
        return t("onze.points", count=public["scores"][seat])

    def _keep_order(self, scene: Scene, public: Public) -> None:
        if public.round != self._round:
            self._hand, self._round, self._shows_scores = Hand(), public.round, False
        # The hand's document may come a moment before or after the table's.
        if scene.private and len(scene.private["cards"]) == public.hand_sizes[scene.bottom]:
            saved = scene.notes.get("order", []) if scene.notes.get("round") == public.round else []
            self._hand.hold(scene.private["cards"], saved)
            if (order := list(map(card_of, self._hand.order))) != saved:
                scene.keep({"round": public.round, "order": order})


LAYOUT = OnzeLayout
