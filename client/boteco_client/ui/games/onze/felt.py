"""The shared area: the contract, the stock, the discard and each player's melds."""

import math

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.onze.views import Public
from boteco_client.state.action import Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.geometry import areas_around, areas_for_one
from boteco_client.ui.games.onze.hand import Source
from boteco_client.ui.games.onze.places import places_panel
from boteco_client.ui.games.onze.round_sheet import contract_parts, round_title
from boteco_client.ui.games.onze.seat import Seat
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import NewLayer, Piece, Sprite, drop_area, passing_card
from boteco_client.ui.widgets.containers import column
from boteco_client.ui.widgets.felt import PillStyle, cloth, pill, positioned, positioned_text
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.taps import tap
from boteco_client.ui.widgets.text import fitting_size, semantics, text

_CLAIMS = PillStyle(theme.ACCENT, theme.NIGHT)


def seats_on_felt(scene: Scene[Public, PrivateView]) -> tuple[int, ...]:
    """Beside a shared screen, another seat is drawn only once the player can add to its melds."""
    if not scene.is_hand_only:
        return scene.order
    laid = {meld.seat for meld in scene.public.melds}
    return tuple(it for it in scene.order if it in laid) if scene.me in laid else (scene.bottom,)


class Felt:
    def __init__(self, actions: OnzeActions, box: Box) -> None:
        scene = actions.scene
        self._actions, self._scene, self._public, self._box = actions, scene, scene.public, box
        self._t, self._scale = scene.t, scene.viewport.scale
        order, names = seats_on_felt(scene), scene.names
        self._areas, self._middle = (
            areas_around(box, order, names, self._scale)
            if len(order) > 1
            else areas_for_one(box, scene.bottom, names[scene.bottom], self._scale)
        )
        self._seats = [Seat(actions, *each) for each in sorted(self._areas.items())]
        self.offer, dealer = self._middle.offer, self._public.dealer
        self.melds = {number: box for seat in self._seats for number, box in seat.melds.items()}
        self.sources: dict[Source, Box] = {
            "dealer": self._middle.stock if dealer is None else self._face_of(dealer),
            "stock": self._middle.stock,
            "discard": self.offer,
            "set_aside": self._areas[scene.bottom].cloth,
        }

    def draw(self) -> list[Piece]:
        table = cloth(self._box.inset(-3 * self._scale, -7 * self._scale), 0.6 * self._scale)
        if self._actions.open_places:
            return [table, places_panel(self._actions, self._box), NewLayer(), NewLayer()]
        return [
            table,
            *(piece for seat in self._seats for piece in seat.nameplate()),
            *self._words(),
            NewLayer(),
            *(piece for seat in self._seats for piece in seat.cards(self.sources["dealer"])),
            NewLayer(),
            *self._piles(),
            *self._in_flight(),
        ]

    def _words(self) -> list[Piece]:
        t, public, (first, second) = self._t, self._public, self._middle.lines
        title, stock = round_title(t, public), t("onze.stock", count=public.stock_size)
        left = math.ceil(self._scene.seconds_to_interject or 0)
        return [
            _contract(self._middle.contract, title, contract_parts(t, public)),
            positioned_text("round", first.inset(0, 0.1 * first.height), title, theme.CHALK),
            pill("claims", second, t("onze.claim_seconds", count=left), _CLAIMS)
            if left
            else positioned_text(
                "left-to-draw",
                second.inset(0, 0.1 * second.height),
                stock if public.round else "",
                theme.CHALK_DIM,
            ),
        ]

    def _piles(self) -> list[Piece]:
        t, public, actions, event = self._t, self._public, self._actions, self._scene.event
        draw, discard = actions.draw_from_stock(), actions.discard()
        stock = Sprite("stock", None, self._middle.stock, t("onze.stock", count=public.stock_size))
        pieces: list[Piece] = [
            self._tappable(stock, draw, "draw"),
            _tray(self.offer, None if public.discard else discard),
        ]
        if card := public.discard:
            # The player's own discard moved here at the tap.
            origin = self._face_of(event["seat"]) if self._is_opponents("discarded") else None
            name = t("onze.on_offer", card=t.card(card))
            offer = Sprite(f"offer-{card}", card, self.offer, name, origin=origin)
            if discard and actions.picked:
                name = f"{name}. {t('onze.advice.discard', card=t.card(actions.picked))}"
                pieces.append(offer._replace(name=name, on_click=discard, lit=True))
            else:
                pieces.append(self._tappable(offer, actions.take_offer(), "take", "claim"))
        if self._scene.me is not None:
            target = self.offer.inset(-10 * self._scale, -2)
            pieces.append(drop_area("discards", target, actions.drop_on_discards))
        return pieces

    def _tappable(self, pile: Sprite, on_tap: Handler | None, *pickups: str) -> Sprite:
        """A pile that can be drawn from is lit, and the first tap lifts it."""
        if on_tap is None:
            return pile
        pickup = self._actions.pickup
        is_chosen = pickup in pickups
        return pile._replace(on_click=on_tap, lit=is_chosen or not pickup, is_selected=is_chosen)

    def _in_flight(self) -> list[Piece]:
        """Animates the card that another player has just picked up or laid off."""
        event, width = self._scene.event, self.offer.width
        if not self._is_opponents("drew", "took", "claimed", "extended"):
            return []
        face, card = self._face_of(event["seat"]), event.get("card")
        if event["type"] != "extended":
            key, pile = (f"offer-{card}", self.offer) if card else ("drawn", self._middle.stock)
            return [passing_card(key, card, pile, face, width)]
        melds = (
            (self._public.melds[number].cards, box) for number, box in sorted(self.melds.items())
        )
        ends = [box for cards, box in melds if card in (cards[0], cards[-1])]
        return [passing_card(f"laid-{card}", card, face, box, width) for box in ends[:1]]

    def _face_of(self, seat: int) -> Box:
        return self._areas[seat].plate.face if seat in self._areas else self._middle.contract

    def _is_opponents(self, *types: str) -> bool:
        event = self._scene.event
        return event["type"] in types and event["seat"] != self._scene.me


@memoized
def _contract(box: Box, title: str, parts: tuple[str, ...]) -> ft.Control:
    """Each kind of meld has its own line, unless the box is wide and low."""
    whole, is_low = " + ".join(parts), box.width > 6 * box.height
    lines = [whole] if is_low else [parts[0], *(f"+ {part}" for part in parts[1:])]
    largest = box.height / (1.3 if is_low else 2.6)
    size = min(fitting_size(line, box.width, largest, 9) for line in lines)
    shown = (text(line, size, theme.ACCENT, bold=True, lines=1, centered=True) for line in lines)
    return positioned("contract", box, semantics(f"{title}: {whole}", column(*shown, gap=0)))


@memoized
def _tray(box: Box, on_tap: Handler | None) -> ft.Control:
    """The empty discard pile. Tapping it is a shortcut for the dock's button."""
    tray = ft.Container(
        width=box.width,
        height=box.height,
        bgcolor=theme.SHADOW,
        border=ft.Border.all(2, theme.ACCENT if on_tap else theme.FELT_EDGE),
        border_radius=6,
        on_click=tap(on_tap, "tray"),
    )
    return positioned("tray", box, ft.Semantics(content=tray, exclude_semantics=True))
