"""The shared area: the contract, the stock, the discard and each player's melds."""

import math
from collections import Counter

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.moves import End, Extend
from boteco.games.onze.views import Public
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.geometry import areas_around
from boteco_client.ui.games.onze.score_sheet import score_sheet
from boteco_client.ui.games.onze.seat import Seat
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import (
    NewLayer,
    Piece,
    Sprite,
    card_strip,
    drop_zone,
    passing_card,
)
from boteco_client.ui.widgets.containers import row, wrapped
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.felt import cloth, positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import heading, semantics, text

OFFER_WIDTH = 104


class Felt:
    def __init__(self, scene: Scene[Public, PrivateView], actions: OnzeActions, box: Box) -> None:
        self._actions, self._scene, self._public = actions, scene, scene.public
        self._t, self._scale = self._scene.t, self._scene.viewport.scale
        self._banner, self._box = box.inset(0, 2).split(24 * self._scale)
        places = areas_around(self._box, scene.order, self._scale)
        self._plates = {number: at.plate for number, at in places.seats.items()}
        self._seats = [Seat(scene, actions, number, at) for number, at in places.seats.items()]
        self.stock, self.offer = places.stock, places.offer
        self.melds = {number: box for seat in self._seats for number, box in seat.melds.items()}

    def draw(self) -> list[Piece]:
        table: list[Piece] = [
            cloth(self._box.inset(-3, 2), 0.5 * self._scale),
            positioned("contract", self._banner, self._contract()),
        ]
        if self._public.phase in ("deal", "over") and self._public.sheet:
            width = min(self._box.width - 2 * theme.GAP, 560)
            board = Box.around(*self._box.center, width, self._box.height)
            sheet = ft.Column([score_sheet(self._scene)], ft.MainAxisAlignment.CENTER)
            sheet.scroll = ft.ScrollMode.AUTO
            return [*table, positioned("sheet", board, sheet), NewLayer()]
        if self._actions.is_choosing_a_place:
            return [*table, all_offers(self._actions, self._box), NewLayer()]
        seats = [piece for seat in self._seats for piece in seat.draw()]
        return [*table, *seats, NewLayer(), *self._piles(), *self._in_flight()]

    def _contract(self) -> ft.Control:
        t, public, scale = self._t, self._public, self._scale
        number = t(
            "onze.round", round=public.round + (public.phase == "deal"), rounds=len(CONTRACTS)
        )
        kinds = Counter(public.contract).items()
        contract = " + ".join(t(f"onze.{kind}s", count=count) for kind, count in kinds)
        before: list[ft.Control] = [text(number, 13 * scale, theme.CHALK_DIM)]
        if left := math.ceil(self._scene.seconds_to_interject or 0):
            share = left / max(1, public.options.claim_seconds)
            before = [
                ft.ProgressRing(share, width=12 * scale, height=12 * scale, stroke_width=3),
                text(t("onze.claim_seconds", count=left), 13 * scale, bold=True),
            ]
        line = row(*before, heading(contract, 16 * scale, theme.ACCENT), centered=True)
        return semantics(f"{number}: {contract}", line)

    def _piles(self) -> list[Piece]:
        t, public, actions, event = self._t, self._public, self._actions, self._scene.event
        draw, take = actions.draw_from_stock(), actions.take_offer()
        stock = t("onze.stock", count=public.stock_size)
        pieces: list[Piece] = [
            Sprite("stock", None, self.stock, stock, draw, lit=bool(draw)),
            _tray(self.offer),
        ]
        if card := public.discard:
            name = t("onze.on_offer", card=t.card(card))
            # The player's own discard moved here at the tap.
            discarder = self._plates[event["seat"]] if self._is_opponents("discarded") else None
            pieces.append(
                Sprite(f"offer-{card}", card, self.offer, name, take, discarder, lit=bool(take))
            )
        if actions.can_play:
            target = drop_zone(ft.Container(bgcolor=theme.CLEAR), actions.drop_on_discards)
            pieces.append(positioned("discards", self.offer, target))
        return pieces

    def _in_flight(self) -> list[Piece]:
        """Animates the card that another player has just picked up or laid off."""
        event, width = self._scene.event, self.stock.width
        if not self._is_opponents("drew", "took", "claimed", "extended"):
            return []
        plate, card = self._plates[event["seat"]], event.get("card")
        if event["type"] != "extended":
            key, pile = (f"offer-{card}", self.offer) if card else ("drawn", self.stock)
            return [passing_card(key, card, pile, plate, width)]
        ends = (n for n, m in enumerate(self._public.melds) if card in (m.cards[0], m.cards[-1]))
        return [passing_card(f"laid-{card}", card, plate, self.melds[next(ends)], width)]

    def _is_opponents(self, *types: str) -> bool:
        event = self._scene.event
        return event["type"] in types and event["seat"] != self._scene.me


@memoized
def _tray(box: Box) -> ft.Control:
    tray = positioned("tray", box, None)
    tray.border, tray.border_radius = ft.Border.all(2, theme.FELT_EDGE), 6
    tray.bgcolor = theme.SHADOW
    return tray


def offers(actions: OnzeActions) -> list[ft.Control]:
    return [_offer(actions, meld, end) for meld, end in actions.places(actions.picked)]


def all_offers(actions: OnzeActions, felt: Box) -> ft.Control:
    all_of_them = ft.Column([wrapped(*offers(actions))], scroll=ft.ScrollMode.ALWAYS, tight=True)
    return positioned("places", felt.inset(theme.GAP, theme.GAP + 4), all_of_them)


def _offer(actions: OnzeActions, number: int, end: End) -> ft.Control:
    """A button that shows one end of a meld, its owner, and a plus where the card would go."""
    scene, meld, card = actions.scene, actions.public.melds[number], actions.picked
    assert card is not None
    shown = card_strip(meld.cards[:3] if end == "low" else meld.cards[-3:], 36)
    parts = [text("+", 22, theme.NIGHT, bold=True), shown, avatar(scene.seats[meld.seat], 22)]
    name = scene.t(f"onze.add_{end}", card=scene.t.card(card), meld=actions.describe_meld(number))
    face = row(*(parts if end == "low" else reversed(parts)), gap=3, centered=True)
    extend = scene.move_action(Extend(meld=number, card=card, end=end))
    offer = pressable(face, name, extend, fill=theme.ACCENT)
    return ft.Container(offer, width=OFFER_WIDTH, height=theme.TOUCH)
