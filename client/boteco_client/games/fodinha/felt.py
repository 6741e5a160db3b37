"""What everyone sees: the players, the vira and the bids."""

import flet as ft

from boteco.games.fodinha.tricks import manilha_for
from boteco.games.fodinha.views import Public
from boteco_client.games import Piece, Scene
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.card_art import ASPECT
from boteco_client.widgets.cards import Sprite, passing
from boteco_client.widgets.felt import bottle_caps, cloth, place, plate, stamp
from boteco_client.widgets.geometry import Box, seat_around
from boteco_client.widgets.lettering import heading, named, text


class Felt:
    def __init__(self, scene: Scene, public: Public, box: Box) -> None:
        self._scene, self._public, self._box = scene, public, box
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
        t, public, box = self._t, self._public, self.seating.plates[seat]
        lives, lost, bid = public.lives[seat], public.lost[seat], public.bids[seat]
        is_dealer = seat == public.dealer and public.phase != "over"
        if bid is not None:
            tally = t("fodinha.tally", bid=bid, tricks=public.tricks[seat])
        else:
            tally = t("fodinha.no_bid") if lives else t("fodinha.out")
        roles = [t("fodinha.dealer")] * is_dealer + [t("table.on_turn")] * (seat in public.turn)
        name = self._scene.names[seat]
        cap = 13 * self._scale
        caps = bottle_caps(lives, lost, cap)
        if public.options.lives * cap > box.width - 10:
            caps = row(
                bottle_caps(1, 0, cap), text(f"× {lives}", cap - 1, bold=True), gap=3, centered=True
            )
        ink = theme.ACCENT if bid == public.tricks[seat] else theme.CHALK_DIM
        return plate(
            seat,
            self._scene.seats[seat],
            box,
            [caps, text(tally, 12 * self._scale, ink, lines=1)],
            description=", ".join([name, *roles, t("fodinha.lives", count=lives), tally]),
            scale=self._scale,
            on_turn=seat in public.turn,
            is_dealer=is_dealer,
            is_out=not lives,
        )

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
        manilha = manilha_for(public.vira)
        claimed = sum(bid or 0 for bid in public.bids)
        vira = row(
            ft.Container(width=38 * scale),
            self._figure(t("fodinha.manilha"), manilha),
            gap=6,
            centered=True,
        )
        bids = self._figure(t("fodinha.bids"), f"{claimed}/{public.hand_size}")
        vira_name = t("fodinha.vira_is", vira=t.card(public.vira), manilha=t(f"rank.{manilha}"))
        bids_name = t("fodinha.bids_are", bids=claimed, count=public.hand_size)
        boards = [
            place("vira", left, named(vira_name, vira)),
            place("bids", right, named(bids_name, bids)),
        ]
        for board in boards:
            board.bgcolor, board.border_radius = theme.WOOD, 10
        card = Box(left.left + 5, left.top + 2 * scale, 38 * scale, 38 * scale * ASPECT)
        return [*boards, Sprite(f"vira-{public.round}", public.vira, card, flips=True)]

    def _figure(self, label: str, value: str) -> ft.Control:
        return ft.Column(
            [
                text(label, 12 * self._scale, theme.CHALK_DIM),
                heading(value, 20 * self._scale, theme.ACCENT),
            ],
            spacing=0,
            tight=True,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )
