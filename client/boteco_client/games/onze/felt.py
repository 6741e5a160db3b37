"""What everyone sees: the contract, the stock and the discard, over the melds or the scores."""

import math
from collections import Counter

import flet as ft

from boteco.games.onze.melds import CONTRACTS
from boteco_client.games import Piece
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.melds import melds_by_player
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, row
from boteco_client.widgets.card_art import ASPECT
from boteco_client.widgets.cards import Sprite, drop_zone
from boteco_client.widgets.felt import cloth, place
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import heading, named, text


class Felt:
    def __init__(self, actions: Actions, box: Box, *, shows_scores: bool) -> None:
        self._do, self._box, self._shows_scores = actions, box, shows_scores
        self._scene, self._public, self._t = actions.scene, actions.public, actions.scene.t
        self._scale = self._scene.room.scale
        card = 48 * self._scale
        head, self._body = box.inset(7, 8).split(card * ASPECT + 6)
        self.stock = Box(head.left + 6, head.top + 2, card, card * ASPECT)
        self._offer = Box(self.stock.right + 8, self.stock.top, card, card * ASPECT)
        self._banner = Box(
            self._offer.right + 8, head.top, head.right - self._offer.right - 14, head.height
        )

    def draw(self) -> list[Piece]:
        rows = [self._sheet()] if self._shows_scores else melds_by_player(self._do, self._body)
        scrolling = ft.Column(rows, spacing=0, scroll=ft.ScrollMode.AUTO, height=self._body.height)
        return [
            cloth(self._box.inset(-4, -9), 0.45),
            place("contract", self._banner, self._contract()),
            place("body", self._body, scrolling),
            *self._piles(),
        ]

    def _contract(self) -> ft.Control:
        t, public = self._t, self._public
        number = t(
            "onze.round", round=public.round + (public.phase == "deal"), rounds=len(CONTRACTS)
        )
        kinds = Counter(public.contract).items()
        contract = " + ".join(t(f"onze.{kind}s", count=count) for kind, count in kinds)
        lines: list[ft.Control] = [
            text(number, 13 * self._scale, centered=True),
            heading(contract, 16 * self._scale, theme.ACCENT, centered=True),
        ]
        if left := self._scene.seconds_to_interject:
            clock = t("onze.claim_seconds", count=math.ceil(left))
            bar = ft.ProgressBar(
                math.ceil(left) / max(1, public.options.claim_seconds), expand=True
            )
            lines.append(row(text(clock, 13 * self._scale, bold=True), bar))
        return named(f"{number}: {contract}", column(*lines, gap=1))

    def _piles(self) -> list[Piece]:
        t, public, do = self._t, self._public, self._do
        tray = ft.Container(
            border=ft.Border.all(2, theme.FELT_EDGE), border_radius=6, bgcolor=theme.SHADOW
        )
        draw, take = do.draw_from_stock(), do.take_offer()
        pieces: list[Piece] = [
            Sprite(
                "stock",
                None,
                self.stock,
                t("onze.stock", count=public.stock_size),
                draw,
                lit=bool(draw),
            ),
            place("tray", self._offer, tray),
        ]
        if card := public.discard:
            name = t("onze.on_offer", card=t.card(card))
            thrown_from = self._body.card(1)
            pieces.append(
                Sprite(f"offer-{card}", card, self._offer, name, take, thrown_from, lit=bool(take))
            )
        if do.can_play:
            target = drop_zone(ft.Container(bgcolor=theme.CLEAR), do.drop_on_discards)
            pieces.append(place("discards", self._offer, target))
        return pieces

    def _sheet(self) -> ft.Control:
        t, public = self._t, self._public

        def line(name: str, figures: list[object], total: object, ink: str) -> ft.Control:
            blanks = [""] * (len(CONTRACTS) - len(figures))
            cells = [text(str(each), 14, ink, centered=True) for each in (*figures, *blanks)]
            cells.append(text(str(total), 14, theme.ACCENT, bold=True, centered=True))
            for cell in cells:
                cell.width = 31 * self._scale
            said = ", ".join(map(str, (name, *figures, total)))
            return named(said, row(text(name, 14, ink, lines=1, expand=True), *cells, gap=0))

        head = line(t("onze.sheet"), [*range(1, len(CONTRACTS) + 1)], "=", theme.CHALK_DIM)
        lines = (
            line(
                name, [each.points[seat] for each in public.sheet], public.scores[seat], theme.CHALK
            )
            for seat, name in enumerate(self._scene.names)
        )
        return chalkboard(head, *lines)
