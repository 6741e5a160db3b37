"""The trick. Each card lies in front of its player, until all are swept to whoever took them."""

from collections import Counter

import flet as ft

from boteco.games.cards import Card
from boteco.games.fodinha.moves import Options, Play
from boteco.games.fodinha.tricks import SeatCard, Trick, manilhas, strength, trick_winner
from boteco.games.fodinha.views import Private, Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha import tokens
from boteco_client.ui.games.fodinha.seat import tricks_closed
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.felt import placeholder, positioned, positioned_image
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.seat_positions import SeatPositions

_SWEPT_SCALE = 0.5


def tied_in(trick: Trick, vira: Card | None, options: Options) -> set[int]:
    """Returns the seats whose cards are tied in a way that affects the trick."""
    values = {each.seat: strength(each.card, vira, options.ties) for each in trick}
    equal = {value for value, count in Counter(values.values()).items() if count > 1}
    counting = equal if options.ties == "cancel" else equal & {max(values.values(), default=0)}
    return {seat for seat, value in values.items() if value in counting}


def unseen_card_key(public: Public, trick: int, seat: int) -> str:
    """The key of a sprite whose card the player does not know until it is played."""
    return f"card-{public.round}-{trick}-{seat}"


class TrickArea:
    def __init__(self, scene: Scene[Public, Private], positions: SeatPositions) -> None:
        public, sent = scene.public, scene.sent
        self._scene, self._positions, self._public = scene, positions, public
        self._number, self._trick = tricks_closed(public), public.trick
        if isinstance(sent, Play) and sent.card and sent.card not in public.played:
            self._trick = (*public.trick, SeatCard(scene.bottom, sent.card))

    def mats(self) -> list[Piece]:
        """Joins each card to its player's nameplate, with a mat of that player's colour."""
        plates, spots = self._positions.plates, self._positions.spots
        with_a_card = {each.seat for each in self._trick} | self._foreheads().keys()
        return [
            _mat(seat, plates[seat].box, spots[seat], self._scene.seats[seat].color)
            if seat in with_a_card
            else placeholder(f"mat-{seat}", spots[seat])
            for seat in sorted(plates)
        ]

    def draw(self) -> list[Piece]:
        lying = self._played(self._trick, self._number)
        cards = {each.key: each for each in [*self._upcoming(), *lying]}
        return [*self._swept(self._public.last_trick), *cards.values(), *self._marks()]

    def _key(self, seat: int, trick: int, card: str) -> str:
        """Reuses the key of the sprite in the hand, so that the card animates from there."""
        was_blind = self._public.options.blind_one and self._public.hand_size == 1
        is_known = seat == self._scene.me and not was_blind
        return f"card-{card}" if is_known else unseen_card_key(self._public, trick, seat)

    def _taker(self, trick: Trick) -> int | None:
        return trick_winner(trick, self._public.vira, self._public.options.ties)

    def _played(self, trick: Trick, number: int) -> list[Sprite]:
        scene, public, t = self._scene, self._public, self._scene.t
        leader, tied = self._taker(trick), tied_in(trick, public.vira, public.options)

        def sprite(seat: int, card: str) -> Sprite:
            is_manilha = card in manilhas(public.vira)
            spoken_text = [t("fodinha.card_of", name=scene.names[seat], card=t.card(card))]
            if is_manilha:
                spoken_text.append(t("fodinha.manilha"))
            if seat == leader:
                spoken_text.append(t("fodinha.winning"))
            if seat in tied:
                spoken_text.append(t("fodinha.tie"))
            return Sprite(
                self._key(seat, number, card),
                card,
                self._positions.spots[seat],
                " ".join(spoken_text),
                origin=self._positions.plates[seat].face,
                lit=seat == leader,
                is_manilha=is_manilha,
            )

        return [sprite(each.seat, each.card) for each in trick]

    def _foreheads(self) -> dict[int, Card | None]:
        """Returns the others' cards in a blind round. A spectator sees only their backs."""
        public, scene = self._public, self._scene
        if not public.blind or public.phase not in ("bid", "play") or self._number:
            return {}
        seen = {each.seat: each.card for each in scene.private.others}
        living = (seat for seat, lives in enumerate(public.lives) if lives)
        return {seat: seen.get(seat) for seat in living if seat != scene.me}

    def _upcoming(self) -> list[Sprite]:
        """Draws opponents' next cards: in sight if blind, or else invisible and ready to fly."""
        public, scene, t = self._public, self._scene, self._scene.t
        plates, spots = self._positions.plates, self._positions.spots
        if public.phase not in ("bid", "play") or self._number == public.hand_size:
            return []

        def waiting(seat: int) -> Sprite:
            key, face = unseen_card_key(public, self._number, seat), plates[seat].face
            if not public.blind:
                box = face.card(spots[seat].width)
                return Sprite(key, None, box, opacity=0, art=theme.BLANK, scale=_SWEPT_SCALE)
            card = self._foreheads()[seat]
            return Sprite(
                key,
                card,
                spots[seat],
                card and t("fodinha.holds", seat=scene.names[seat], card=t.card(card)),
                origin=plates[public.dealer].face,
                flips=True,
                is_manilha=card in manilhas(public.vira),
            )

        living = (seat for seat, lives in enumerate(public.lives) if lives)
        return [waiting(seat) for seat in living if seat != scene.me]

    def _swept(self, trick: Trick) -> list[Piece]:
        """A tied trick goes to nobody, so it fades in the middle."""
        seat, positions = self._taker(trick), self._positions
        to = positions.middle if seat is None else positions.plates[seat].lines[0]
        return [
            card._replace(
                box=to.card(card.box.width), name=None, origin=None, opacity=0, scale=_SWEPT_SCALE
            )
            for card in self._played(trick, self._number - 1)
        ]

    def _marks(self) -> list[Piece]:
        """Draws a crown on the winning card, and a sign on each tied one."""
        spots = self._positions.spots
        public, leader = self._public, self._taker(self._trick)
        tied = sorted(tied_in(self._trick, public.vira, public.options))
        equals = [
            positioned_image(f"mark-{seat}", tokens.corner_of(spots[seat]), tokens.EQUALS)
            for seat in tied
        ]
        if leader is None:
            return [*equals]
        return [
            *equals,
            Sprite("mark-crown", None, tokens.corner_of(spots[leader]), art=tokens.CROWN),
        ]


@memoized
def _mat(seat: int, plate: Box, spot: Box, color: str) -> ft.Control:
    """It surrounds the card, and reaches just under the nameplate."""
    rim = plate.height / 18
    around, under = spot.inset(-rim, -rim), plate.inset(3 * rim, 3 * rim)
    left, right = min(around.left, under.right), max(around.right, under.left)
    top, bottom = min(around.top, under.bottom), max(around.bottom, under.top)
    mat = positioned(f"mat-{seat}", Box(left, top, right - left, bottom - top), None)
    mat.bgcolor, mat.border_radius = theme.player_color(color), 2 * rim
    return mat
