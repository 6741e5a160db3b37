"""One seat's nameplate and melds. The player's own also shows the melds being built."""

import flet as ft

from boteco.games.cards import Cards
from boteco.games.game import PrivateView
from boteco.games.onze.views import Public
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.geometry import SeatArea
from boteco_client.ui.games.onze.hand import card_of
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import backs
from boteco_client.ui.widgets.cards import OnDrop, Piece, card_strip, drop_zone
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.felt import positioned, positioned_image, positioned_text
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import SeatStatus, player
from boteco_client.ui.widgets.seat_positions import Nameplate
from boteco_client.ui.widgets.taps import tap
from boteco_client.ui.widgets.text import semantics, text


class Seat:
    def __init__(
        self, scene: Scene[Public, PrivateView], actions: OnzeActions, number: int, at: SeatArea
    ) -> None:
        self._scene, self._actions, self._number, self._at = scene, actions, number, at
        self._t, self._scale = scene.t, scene.viewport.scale
        laid = {
            n: len(meld.cards) for n, meld in enumerate(actions.public.melds) if meld.seat == number
        }
        boxes = at.melds(list(laid.values()), (38 if len(scene.seats) <= 4 else 33) * self._scale)
        self.melds = dict(zip(laid, boxes, strict=True))

    def draw(self) -> list[Piece]:
        if self._number == self._scene.me and not self.melds and self._actions.hand.order:
            return [self._building(), *self._player()]
        return [*self._player(), *(self._meld(*each) for each in self.melds.items())]

    def _player(self) -> list[Piece]:
        t, public, seat, box = self._t, self._scene.public, self._number, self._at.plate
        size, count = box.height, public.hand_sizes[seat]
        face = Box(box.left - 2, box.top - 2, size + 4, size + 4)
        held = Box.around(box.right - size * 0.6, box.center[1] + 1, size * 1.25, size * 0.8)
        name = Box(face.right, box.top + size * 0.18, held.left - face.right + 4, size * 0.6)
        at = Nameplate(box.inset(2, 1), face, name, ())
        figures = [t("table.cards", count=count), t("table.points", count=public.scores[seat])]
        return [
            *player(t, seat, self._scene.seats[seat], at, SeatStatus(seat in public.turn), figures),
            positioned_image(f"held-{seat}", held, backs(min(count, 3) or 1)),
            positioned_text(
                f"count-{seat}", held.inset(0, size * 0.13), str(count), theme.PAPER, bold=True
            ),
        ]

    def _meld(self, number: int, box: Box) -> ft.Control:
        actions, drop = self._actions, Action(self._actions.drop_on_meld, number)
        fits = any(meld == number for meld, _ in actions.places(actions.picked))
        on_tap = (
            Action(drop, *actions.hand.selected)
            if actions.picked and self._scene.is_my_turn
            else None
        )
        cards = actions.public.melds[number].cards
        return _meld(number, box, cards, actions.describe_meld(number), on_tap, drop, is_lit=fits)

    def _building(self) -> ft.Control:
        actions, t, area = self._actions, self._t, self._at.cloth
        built = [tuple(group.cards) for group, _ in actions.hand.built]
        selected = tuple(map(card_of, actions.hand.selected))
        size = min(theme.TOUCH, 1.8 * area.width / max(1, sum(map(len, built)) + len(selected)))
        parts: list[ft.Control] = [
            ft.Container(
                pressable(
                    card_strip(cards, size),
                    t("onze.undo", meld=t.cards(cards)),
                    Action(actions.unbuild, number),
                ),
                height=theme.TOUCH,
            )
            for number, cards in enumerate(built)
        ]
        if selected:
            parts.append(ft.Container(card_strip(selected, size), opacity=0.6))
        elif not parts:
            parts.append(
                text(t("onze.build_here"), theme.SMALL - 1, lines=2, centered=True, expand=True)
            )
        mat = ft.Container(
            row(*parts, gap=4, centered=True), bgcolor=theme.CLEAR, alignment=ft.Alignment.CENTER
        )
        return positioned("building", area, drop_zone(mat, actions.drop_on_my_place))


@memoized
def _meld(
    number: int,
    box: Box,
    cards: Cards,
    name: str,
    on_tap: Handler | None,
    on_drop: OnDrop,
    *,
    is_lit: bool,
) -> ft.Control:
    """Tapping a meld is a shortcut: the dock has a larger, labelled button for the same move."""
    face = ft.Container(
        card_strip(cards, box.height),
        border_radius=3,
        shadow=theme.LIT if is_lit else None,
        on_click=tap(on_tap, name),
    )
    return positioned(f"meld-{number}", box, drop_zone(semantics(name, face), on_drop))
