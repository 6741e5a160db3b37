"""What everyone sees: the players, the vira and the bids."""

import flet as ft

from boteco.games.cards import Card
from boteco.games.fodinha.tricks import manilhas
from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Piece, Scene
from boteco_client.games.fodinha.seat import Standing, seat_plate
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.canvas import kept
from boteco_client.widgets.card_art import ASPECT
from boteco_client.widgets.cards import Sprite, passing
from boteco_client.widgets.felt import cloth, place, stamp
from boteco_client.widgets.geometry import Box, seat_around
from boteco_client.widgets.lettering import heading, named, text


class Felt:
    def __init__(self, scene: Scene[Public, Private], box: Box) -> None:
        self._scene, self._public, self._box = scene, scene.public, box
        self._t, self._scale = scene.t, scene.room.scale
        self.seating = seat_around(box, len(scene.seats), scene.bottom, self._scale)

    def draw(self) -> list[Piece]:
        return [
            cloth(self._box, self._scale),
            *map(self._plate, range(len(self._scene.seats))),
            *self._corners(),
            *self._losses(),
            *self._deal(),
        ]

    def _deal(self) -> list[Piece]:
        """The others' cards, on their way from the dealer. Mine fly to my hand."""
        public, plates = self._public, self.seating.plates
        if self._scene.event["type"] != "dealt" or public.blind:
            return []
        return [
            passing(f"dealt-{seat}", None, plates[public.dealer], plates[seat], 40 * self._scale)
            for seat, lives in enumerate(public.lives)
            if lives and seat != self._scene.me
        ]

    def _losses(self) -> list[Piece]:
        def loss(seat: int, lost: int) -> ft.Control:
            board = self.seating.plates[seat]
            corner = Box.around(board.right - 12, board.center[1], 28, 20)
            return stamp(f"lost-{seat}", corner, f"-{lost}", theme.DEALER_RED)

        return [loss(seat, lost) for seat, lost in enumerate(self._public.lost) if lost]

    def _plate(self, seat: int) -> ft.Control:
        player, box = self._scene.seats[seat], self.seating.plates[seat]
        return seat_plate(self._t, seat, player, Standing.of(self._public, seat), box, self._scale)

    def _corners(self) -> list[Piece]:
        """The vira to the left of my plate, and the sum of the bids to its right."""
        t, public, scale = self._t, self._public, self._scale
        if public.vira is None:
            return []
        mine = self.seating.plates[self._scene.bottom]
        width = min(mine.left - self._box.left - 8, 130 * scale)
        left, right = (
            Box(x, mine.top, width, mine.height) for x in (mine.left - width - 4, mine.right + 4)
        )
        card = Box(left.left + 5, left.top + 2 * scale, 38 * scale, 38 * scale * ASPECT)
        return [
            _vira_board(t, left, scale, public.vira),
            _bids_board(t, right, scale, sum(bid or 0 for bid in public.bids), public.hand_size),
            Sprite(f"vira-{public.round}", public.vira, card, flips=True),
        ]


@kept
def _vira_board(t: Words, box: Box, scale: float, vira: Card) -> ft.Control:
    manilha = manilhas(vira)[0][:-1]
    figure = _figure(t("fodinha.manilha"), manilha, scale)
    beside_the_card = row(ft.Container(width=38 * scale), figure, gap=6, centered=True)
    name = t("fodinha.vira_is", vira=t.card(vira), manilha=t(f"rank.{manilha}"))
    return _board("vira", box, named(name, beside_the_card))


@kept
def _bids_board(t: Words, box: Box, scale: float, claimed: int, tricks: int) -> ft.Control:
    figure = _figure(t("fodinha.bids"), f"{claimed}/{tricks}", scale)
    return _board("bids", box, named(t("fodinha.bids_are", bids=claimed, count=tricks), figure))


def _board(key: str, box: Box, content: ft.Control) -> ft.Control:
    board = place(key, box, content)
    board.bgcolor, board.border_radius = theme.WOOD, 10
    return board


def _figure(label: str, value: str, scale: float) -> ft.Control:
    return ft.Column(
        [text(label, 12 * scale, theme.CHALK_DIM), heading(value, 20 * scale, theme.ACCENT)],
        spacing=0,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
