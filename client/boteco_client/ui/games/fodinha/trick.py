"""The cards in the middle: they fly in from their players, rest, and are swept to their taker."""

from collections import Counter

from boteco.games.fodinha.moves import Play
from boteco.games.fodinha.tricks import SeatCard, Trick, manilhas, strength, trick_winner
from boteco.games.fodinha.views import Private, Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha import tokens
from boteco_client.ui.games.fodinha.seat import tricks_closed
from boteco_client.ui.widgets import card_art, theme
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.felt import positioned_image
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.seat_positions import SeatPositions


def is_last_trick_swept(public: Public) -> bool:
    """A finished trick stays on the table until the next is led, or the round is scored."""
    return bool(public.trick) or public.phase != "play"


def tied_in(trick: Trick, public: Public) -> set[int]:
    """Returns the seats whose cards are tied in a way that affects the trick."""
    ties = public.options.ties
    values = {each.seat: strength(each.card, public.vira, ties) for each in trick}
    equal = {value for value, count in Counter(values.values()).items() if count > 1}
    counting = equal if ties == "cancel" else equal & {max(values.values(), default=0)}
    return {seat for seat, value in values.items() if value in counting}


class TrickArea:
    def __init__(self, scene: Scene[Public, Private], positions: SeatPositions) -> None:
        self._scene, self._positions, self._public = scene, positions, scene.public
        self._number = tricks_closed(scene.public)

    def draw(self, *, shows_last_trick: bool = False) -> list[Piece]:
        public, sent, trick = self._public, self._scene.sent, self._public.trick
        if isinstance(sent, Play) and sent.card and sent.card not in public.played:
            trick = (*trick, SeatCard(self._scene.bottom, sent.card))
        is_resting = not trick and not is_last_trick_swept(public)
        if public.last_trick and (shows_last_trick or is_resting):
            lying = self._played(public.last_trick, self._number - 1)
            return [*lying, *self._upcoming(), *self._marks(public.last_trick)]
        lying = self._played(trick, self._number)
        cards = {each.key: each for each in [*self._upcoming(), *lying]}
        return [*self._swept(public.last_trick), *cards.values(), *self._marks(trick)]

    def _key(self, seat: int, trick: int, card: str = "") -> str:
        """Reuses the key of the sprite in the hand, so that the card animates from there."""
        is_known = seat == self._scene.me and not self._was_blind
        return f"card-{card}" if is_known else f"card-{self._public.round}-{trick}-{seat}"

    @property
    def _was_blind(self) -> bool:
        return self._public.options.blind_one and self._public.hand_size == 1

    def _taker(self, trick: Trick) -> int | None:
        return trick_winner(trick, self._public.vira, self._public.options.ties)

    def _played(self, trick: Trick, number: int) -> list[Sprite]:
        t, leader, tied = self._scene.t, self._taker(trick), tied_in(trick, self._public)

        def sprite(seat: int, card: str) -> Sprite:
            is_manilha = card in manilhas(self._public.vira)
            spoken_text = [
                t("fodinha.event.played", seat=self._scene.names[seat], card=t.card(card))
            ]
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
                origin=self._positions.plates[seat].held,
                lit=seat == leader,
                is_manilha=is_manilha,
            )

        return [sprite(each.seat, each.card) for each in trick]

    def _upcoming(self) -> list[Sprite]:
        """Draws opponents' next cards: invisible, ready to animate, or on foreheads if blind."""
        public, scene, plates = self._public, self._scene, self._positions.plates
        if public.phase not in ("bid", "play") or self._number == public.hand_size:
            return []
        on_foreheads = {each.seat: each.card for each in scene.private.others}

        def waiting(seat: int) -> Sprite:
            key, face = self._key(seat, self._number), plates[seat].face
            if not public.blind:
                box = plates[seat].held.card(self._positions.spots[seat].width)
                return Sprite(key, None, box, opacity=0, art=theme.BLANK)
            forehead = Box.around(
                face.center[0], face.top + 6, face.width, face.width / card_art.ASPECT
            )
            if (card := on_foreheads.get(seat)) is None:
                return Sprite(key, None, forehead.card(forehead.height * 0.75))
            spoken_text = scene.t("fodinha.holds", seat=scene.names[seat], card=scene.t.card(card))
            art = card_art.forehead_card(card, four_colors=theme.DISPLAY_OPTIONS.get().four_colors)
            return Sprite(
                key, card, forehead, spoken_text, origin=plates[public.dealer].face, art=art
            )

        living = (seat for seat, lives in enumerate(public.lives) if lives)
        return [waiting(seat) for seat in living if seat != scene.me or public.blind]

    def _swept(self, trick: Trick) -> list[Piece]:
        seat, positions = self._taker(trick), self._positions
        to = positions.middle if seat is None else positions.plates[seat].lines[1]
        return [
            Sprite(
                card.key, card.card, to.card(card.box.width), opacity=0, is_manilha=card.is_manilha
            )
            for card in self._played(trick, self._number - 1)
        ]

    def _marks(self, trick: Trick) -> list[Piece]:
        """Draws a crown on the winning card, and a sign on each tied one."""

        def corner(seat: int) -> Box:
            spot = self._positions.spots[seat]
            size = max(20, spot.width * 0.36)
            return Box.around(spot.right - size / 5, spot.top + size / 5, size, size)

        leader, tied = self._taker(trick), sorted(tied_in(trick, self._public))
        equals = [positioned_image(f"tie-{seat}", corner(seat), tokens.EQUALS) for seat in tied]
        if leader is None:
            return [*equals]
        return [*equals, Sprite("crown", None, corner(leader), art=tokens.CROWN)]
