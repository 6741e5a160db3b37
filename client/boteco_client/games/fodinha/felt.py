"""What everyone sees: the players, the vira and the trick."""

import flet as ft

from boteco.games.fodinha.tricks import manilha_for, taker
from boteco.games.fodinha.views import Private, Public
from boteco_client.games import Piece, Scene
from boteco_client.widgets import theme
from boteco_client.widgets.cards import Sprite, picture
from boteco_client.widgets.controls import heading, named, row, text
from boteco_client.widgets.felt import bottle_caps, cloth, place, plate
from boteco_client.widgets.geometry import Box, seat_around


class Felt:
    def __init__(self, scene: Scene, public: Public, private: Private, box: Box) -> None:
        self._scene, self._public, self._private, self._box = scene, public, private, box
        self._t, self._scale = scene.t, scene.room.scale
        self._seating = seat_around(box, len(scene.seats), scene.bottom, self._scale)

    def draw(self) -> list[Piece]:
        return [
            cloth(self._box, self._scale),
            *map(self._plate, range(len(self._scene.seats))),
            *self._corners(),
            *self._foreheads(),
            *self._trick(),
        ]

    def _plate(self, seat: int) -> ft.Control:
        t, public, box = self._t, self._public, self._seating.plates[seat]
        lives, lost, bid = public.lives[seat], public.lost[seat], public.bids[seat]
        is_dealer = seat == public.dealer and public.phase != "over"
        if bid is not None:
            tally = t("fodinha.tally", bid=bid, tricks=public.tricks[seat])
        else:
            tally = t("fodinha.no_bid") if lives else t("fodinha.out")
        roles = [t("fodinha.dealer")] * is_dealer + [t("table.on_turn")] * (seat in public.turn)
        name = self._scene.names[seat]
        cap = min(13 * self._scale, (box.width - 10) / public.options.lives)
        ink = theme.ACCENT if bid == public.tricks[seat] else theme.CHALK_DIM
        return plate(
            seat,
            self._scene.seats[seat],
            box,
            [bottle_caps(lives, lost, cap), text(tally, 12 * self._scale, ink, lines=1)],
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
        mine = self._seating.plates[self._scene.bottom]
        width = min(mine.left - self._box.left - 8, 130 * scale)
        left, right = (
            Box(x, mine.top, width, mine.height) for x in (mine.left - width - 4, mine.right + 4)
        )
        manilha = manilha_for(public.vira)
        claimed = sum(bid or 0 for bid in public.bids)
        vira = row(
            picture(public.vira, 38 * scale),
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
        return [*boards]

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

    def _foreheads(self) -> list[Piece]:
        """In a blind round, the others' cards that are yet to be played."""
        return [
            Sprite(
                f"card-{each.card}",
                each.card,
                self._seating.spots[each.seat].card(self._seating.spots[each.seat].width * 0.7),
                self._t(
                    "fodinha.holds", seat=self._scene.names[each.seat], card=self._t.card(each.card)
                ),
            )
            for each in self._private.others
            if each.card not in self._public.played
        ]

    def _trick(self) -> list[Piece]:
        """A finished trick stays until the next is led."""
        public = self._public
        if public.vira is None:
            return []
        is_finished = not public.trick
        cards = public.trick or public.last_trick
        ahead = taker(cards, public.vira, public.options.ties)
        return [
            Sprite(
                f"card-{each.card}",
                each.card,
                self._seating.spots[each.seat],
                self._t(
                    "fodinha.event.played",
                    seat=self._scene.names[each.seat],
                    card=self._t.card(each.card),
                ),
                lit=is_finished and each.seat == ahead,
                opacity=0.6 if is_finished and each.seat != ahead else 1,
            )
            for each in cards
        ]
