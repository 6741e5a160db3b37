"""What everyone sees: the players, the pack, the trick, and the end of a round."""

from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Piece, Scene
from boteco_client.games.fodinha.boards import boards
from boteco_client.games.fodinha.reckoning import reckoning
from boteco_client.games.fodinha.seat import falling_caps, seat_pieces
from boteco_client.games.fodinha.trick import Middle
from boteco_client.widgets.cards import Above, passing
from boteco_client.widgets.felt import cloth
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.seating import seat_around


class Felt:
    def __init__(self, scene: Scene[Public, Private], box: Box) -> None:
        self._scene, self._public, self._box = scene, scene.public, box
        self._scale = scene.room.scale
        self.seating = seat_around(box, scene.order, self._scale)

    def draw(self, *, looks_back: bool = False) -> list[Piece]:
        scene, plates = self._scene, self.seating.plates
        return [
            cloth(self._box, self._scale),
            *(piece for seat in sorted(plates) for piece in seat_pieces(scene, seat, plates[seat])),
            *boards(scene, self._box, plates[scene.bottom].box),
            Above(),
            *Middle(scene, self.seating).draw(looks_back=looks_back),
            *([] if looks_back else self._end_of_round()),
            *self._deal(),
        ]

    def _deal(self) -> list[Piece]:
        """The others' cards, on their way from the dealer. Mine fly to my hand."""
        public, plates = self._public, self.seating.plates
        if self._scene.event["type"] != "dealt" or public.blind:
            return []
        dealer = plates[public.dealer].face
        return [
            passing(f"dealt-{seat}", None, dealer, plates[seat].held, 32 * self._scale)
            for seat, lives in enumerate(public.lives)
            if lives and seat != self._scene.me
        ]

    def _end_of_round(self) -> list[Piece]:
        scene, public = self._scene, self._public
        if not public.round or public.phase not in ("deal", "over"):
            return []
        caps = (falling_caps(public, seat, at) for seat, at in self.seating.plates.items())
        return [
            reckoning(scene.t, public, scene.seats, self.seating.middle, self._scale),
            *(cap for each in caps for cap in each),
        ]
