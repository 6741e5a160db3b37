"""The cards in the middle: they fly in from their players, rest, and are swept to their taker."""

from boteco.games.fodinha.moves import Play
from boteco.games.fodinha.tricks import SeatCard, Trick, taker
from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Piece, Scene
from boteco_client.widgets import theme
from boteco_client.widgets.cards import Sprite
from boteco_client.widgets.felt import stamp
from boteco_client.widgets.geometry import Box, Seating


def is_last_trick_swept(public: Public) -> bool:
    """It rests on the table until the next is led, or the round is scored."""
    return bool(public.trick) or public.phase != "play"


class Middle:
    def __init__(self, scene: Scene[Public, Private], seating: Seating) -> None:
        self._scene, self._seating = scene, seating
        self._public, self._private = scene.public, scene.private

    def draw(self, *, looks_back: bool) -> list[Piece]:
        public, sent, me = self._public, self._scene.sent, self._scene.bottom
        trick = public.trick
        if isinstance(sent, Play) and sent.card and sent.card not in public.played:
            trick = (*trick, SeatCard(me, sent.card))
        is_swept = trick or is_last_trick_swept(public)
        if public.last_trick and (looks_back or not is_swept):
            return self._finished(public.last_trick)
        return [*self._swept(public.last_trick), *self._foreheads(), *map(self._played, trick)]

    def _taker(self, trick: Trick) -> int | None:
        public = self._public
        return taker(trick, public.vira, public.options.ties) if public.vira else None

    def _played(self, each: SeatCard, *, lit: bool = False, opacity: float = 1) -> Sprite:
        t, seating = self._scene.t, self._seating
        name = t("fodinha.event.played", seat=self._scene.names[each.seat], card=t.card(each.card))
        spot, origin = seating.spots[each.seat], seating.plates[each.seat]
        return Sprite(
            f"card-{each.card}", each.card, spot, name, origin=origin, lit=lit, opacity=opacity
        )

    def _finished(self, trick: Trick) -> list[Piece]:
        seat = self._taker(trick)
        cards = [
            self._played(e, lit=e.seat == seat, opacity=0.8 if seat not in (None, e.seat) else 1)
            for e in trick
        ]
        if seat is not None:
            return [*cards]
        middle = Box.around(*self._seating.middle.center, 110, 34)
        return [*cards, stamp("tie", middle, self._scene.t("fodinha.tie"), theme.CHALK)]

    def _swept(self, trick: Trick) -> list[Piece]:
        seat, seating = self._taker(trick), self._seating
        to = seating.middle if seat is None else seating.plates[seat]
        return [
            Sprite(f"card-{e.card}", e.card, to.card(seating.spots[e.seat].width), opacity=0)
            for e in trick
        ]

    def _foreheads(self) -> list[Piece]:
        """In a blind round, the others' cards that are yet to be played."""
        t, seating = self._scene.t, self._seating
        return [
            Sprite(
                f"card-{each.card}",
                each.card,
                seating.spots[each.seat].card(seating.spots[each.seat].width * 0.7),
                t("fodinha.holds", seat=self._scene.names[each.seat], card=t.card(each.card)),
                origin=seating.plates[self._public.dealer],
            )
            for each in self._private.others
            if each.card not in self._public.played
        ]
