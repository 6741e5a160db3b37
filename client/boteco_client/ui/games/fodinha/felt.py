"""The shared area: the players, the vira, the trick, and what the round has cost."""

from boteco.games.fodinha.views import Private, Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.boards import boards
from boteco_client.ui.games.fodinha.seat import round_cost, seat_pieces
from boteco_client.ui.games.fodinha.trick import TrickArea
from boteco_client.ui.widgets.cards import NewLayer, Piece, passing_card
from boteco_client.ui.widgets.felt import cloth
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.seat_positions import seat_around


class Felt:
    def __init__(self, scene: Scene[Public, Private], box: Box) -> None:
        self._scene, self._public, self.box = scene, scene.public, box
        self.positions = seat_around(box, scene.order, scene.names, scene.viewport.scale)
        self.middle = self.positions.middle
        self.dealer = self.positions.plates[scene.public.dealer].face

    def draw(self) -> list[Piece]:
        scene, plates, scale = self._scene, self.positions.plates, self.positions.scale
        trick = TrickArea(scene, self.positions)
        return [
            cloth(self.box, scale),
            *trick.mats(),
            *(piece for seat in sorted(plates) for piece in seat_pieces(scene, seat, plates[seat])),
            *boards(scene, self.box, plates[scene.bottom].box, scale),
            NewLayer(),
            *trick.draw(),
            *self._end_of_round(),
            *self._deal(),
        ]

    def _deal(self) -> list[Piece]:
        """Sends a back from the dealer to each of the other seats."""
        public, plates = self._public, self.positions.plates
        if self._scene.event["type"] != "dealt" or public.blind:
            return []
        dealer = self.dealer
        return [
            passing_card(f"dealt-{seat}", None, dealer, plates[seat].face, dealer.width)
            for seat, lives in enumerate(public.lives)
            if lives and seat != self._scene.me
        ]

    def _end_of_round(self) -> list[Piece]:
        if self._public.phase not in ("deal", "over"):
            return []
        plates, spots = self.positions.plates, self.positions.spots
        costs = (round_cost(self._scene, n, plates[n], spots[n]) for n in sorted(plates))
        return [piece for each in costs for piece in each]
