"""One seat's nameplate and melds. The player's own also shows the melds that are set aside."""

import flet as ft

from boteco.games.cards import Cards
from boteco_client.state.action import Action, Handler
from boteco_client.ui.games.onze.actions import OnzeActions
from boteco_client.ui.games.onze.card_row import card_row
from boteco_client.ui.games.onze.geometry import MAT_MARGIN, SeatArea
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import backs
from boteco_client.ui.widgets.cards import OnDrop, Piece, Sprite, drop_area, drop_zone
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.felt import placeholder, positioned, positioned_text
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import SeatStatus, cards_held, player
from boteco_client.ui.widgets.taps import tap
from boteco_client.ui.widgets.text import fitted_text, semantics

_FEW_CARDS = 3
_BACKS_HEIGHT, _BACKS_ASPECT = 64, 72 / 46


def set_aside_key(number: int) -> str:
    return f"meld-aside-{number}"


class Seat:
    def __init__(self, actions: OnzeActions, number: int, at: SeatArea) -> None:
        self._scene, self._actions, self._number, self._at = actions.scene, actions, number, at
        melds = enumerate(actions.public.melds)
        laid = {n: len(meld.cards) for n, meld in melds if meld.seat == number}
        self.melds = dict(zip(laid, at.melds(tuple(laid.values())), strict=True))

    def nameplate(self) -> list[Piece]:
        t, public, seat, at = self._scene.t, self._scene.public, self._number, self._at.plate
        count, who = public.hand_sizes[seat], self._scene.seats[seat]
        held, points = t("table.cards", count=count), t("table.points", count=public.scores[seat])
        is_nearly_out = bool(self.melds) and count <= _FEW_CARDS
        status = SeatStatus(seat in public.turn, seat == public.dealer)
        figures = [held, points, t("onze.nearly_out") if is_nearly_out else ""]
        return [
            _mat(seat, self._at, tuple(self.melds.values()), who.color),
            *player(t, seat, who, at, status, figures),
            cards_held(seat, at.lines[0], held, is_nearly_out=is_nearly_out),
            positioned_text(f"points-{seat}", at.lines[1], points, status.text_color, bold=True),
        ]

    def cards(self, dealer: Box) -> list[Piece]:
        """Shows the melds. Until there are some, it shows the hand's backs, or room to build."""
        public, area = self._scene.public, self._at.cloth
        if self.melds:
            taking = {meld for meld, _ in self._actions.places}
            return [self._meld(number, box, taking) for number, box in self.melds.items()]
        if not (count := public.hand_sizes[self._number]):
            return []
        if self._number == self._scene.me:
            return self._set_aside()
        height = min(area.height, _BACKS_HEIGHT * self._at.scale)
        top = area.top if self._at.plate.box.top < area.top else area.bottom - height
        box = Box.around(area.center[0], top + height / 2, height * _BACKS_ASPECT, height)
        key = f"card-backs-{public.round}-{self._number}"
        return [Sprite(key, None, box, origin=dealer, art=backs(count))]

    def _meld(self, number: int, box: Box, taking: set[int]) -> ft.Control:
        """While some melds are `taking` the lifted card, they are lit and the others fade."""
        actions, drop = self._actions, Action(self._actions.drop_on_meld, number)
        is_ready = actions.picked and self._scene.is_my_turn
        on_tap = Action(drop, *actions.hand.selected) if is_ready else None
        cards = actions.public.melds[number].cards
        name, is_lit = actions.describe_meld(number), number in taking
        opacity = 0.45 if taking and not is_lit else 1
        return _meld(number, box, cards, name, on_tap, drop, opacity, is_lit=is_lit)

    def _set_aside(self) -> list[Piece]:
        actions, t, area = self._actions, self._scene.t, self._at.cloth
        built = [tuple(group.cards) for group, _ in actions.hand.built]
        boxes = self._at.melds(tuple(map(len, built)))
        melds = [
            _meld_aside(n, box, cards, t("onze.undo", meld=t.cards(cards)), actions)
            for n, (cards, box) in enumerate(zip(built, boxes, strict=True))
        ]
        hint = _hint(area, t("onze.build_here"), self._at.scale)
        return [*(melds or [hint]), drop_area("building", area, actions.drop_on_my_place)]


@memoized
def _mat(seat: int, at: SeatArea, melds: tuple[Box, ...], color: str) -> ft.Control:
    """Joins a nameplate and its melds, in their owner's colour."""
    boxes, margin = (at.plate.box, *melds), MAT_MARGIN * at.scale
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    area = Box(left, top, right - left, bottom - top).inset(-1.5 * margin, -0.75 * margin)
    if not melds:
        return placeholder(f"mat-{seat}", area)
    mat = positioned(f"mat-{seat}", area, None)
    mat.bgcolor = ft.Colors.with_opacity(0.5, theme.player_color(color))
    mat.border_radius = 4 * margin
    return mat


@memoized
def _hint(area: Box, words: str, scale: float) -> ft.Control:
    room = area.width, area.height
    hint = fitted_text(words, *room, theme.CHALK_DIM, largest=theme.SMALL * scale, centered=True)
    return positioned("build-here", area, hint)


@memoized
def _meld_aside(number: int, box: Box, cards: Cards, name: str, actions: OnzeActions) -> ft.Control:
    """It is faint, as it is not yet on the table."""
    undo = pressable(card_row(cards, box.height), name, Action(actions.unbuild, number), radius=3)
    meld = positioned(set_aside_key(number), box, undo)
    meld.opacity, meld.alignment = 0.75, None
    return meld


@memoized
def _meld(
    number: int,
    box: Box,
    cards: Cards,
    name: str,
    on_tap: Handler | None,
    on_drop: OnDrop,
    opacity: float,
    *,
    is_lit: bool,
) -> ft.Control:
    """Tapping a meld is a shortcut: the dock has a larger, labelled button for the same move."""
    face = ft.Container(
        card_row(cards, box.height),
        border_radius=3,
        bgcolor=theme.NIGHT,
        opacity=opacity,
        shadow=[theme.LIT, ft.BoxShadow(1, 0, theme.NIGHT)] if is_lit else None,
        on_click=tap(on_tap, name),
    )
    return positioned(f"meld-{number}", box, drop_zone(semantics(name, face), on_drop))
