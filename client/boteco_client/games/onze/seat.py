"""One player's plate and melds. Until I have laid mine, my place shows those that I am building."""

import flet as ft

from boteco.games.cards import Cards
from boteco.games.onze.views import Public
from boteco.games.protocol import PrivateView
from boteco.tables.documents import SeatView
from boteco_client.games import Scene
from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.hand import card_of
from boteco_client.games.onze.places import Place
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.canvas import Handler, kept
from boteco_client.widgets.cards import OnDrop, drop_zone, picture, strip
from boteco_client.widgets.controls import pressable
from boteco_client.widgets.felt import place, plate
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import named, text
from boteco_client.widgets.taps import Do, tap


class Seat:
    def __init__(
        self, scene: Scene[Public, PrivateView], do: Actions, number: int, at: Place
    ) -> None:
        self._scene, self._do, self._number, self._at = scene, do, number, at
        self._t, self._scale = scene.t, scene.room.scale
        laid = {n: len(meld.cards) for n, meld in enumerate(do.public.melds) if meld.seat == number}
        boxes = at.melds(list(laid.values()), (38 if len(scene.seats) <= 4 else 33) * self._scale)
        self.melds = dict(zip(laid, boxes, strict=True))

    def draw(self) -> list[ft.Control]:
        if self._number == self._scene.me and not self.melds and self._do.hand.order:
            return [self._building(), self._plate()]
        return [self._plate(), *(self._meld(*each) for each in self.melds.items())]

    def _plate(self) -> ft.Control:
        public, seat = self._scene.public, self._number
        standing = public.hand_sizes[seat], public.scores[seat], seat in public.turn
        player = self._scene.seats[seat]
        return _plate(self._t, seat, player, self._at.plate, self._scale, *standing)

    def _meld(self, number: int, box: Box) -> ft.Control:
        do, drop = self._do, Do(self._do.drop_on_meld, number)
        fits = any(meld == number for meld, _ in do.places(do.picked))
        on_tap = Do(drop, *do.hand.selected) if do.picked and self._scene.is_my_turn else None
        cards = do.public.melds[number].cards
        return _meld(number, box, cards, do.spelt(number), on_tap, drop, is_lit=fits)

    def _building(self) -> ft.Control:
        do, t, area = self._do, self._t, self._at.cloth
        built = [tuple(group.cards) for group, _ in do.hand.built]
        selected = tuple(map(card_of, do.hand.selected))
        size = min(theme.TOUCH, 1.8 * area.width / max(1, sum(map(len, built)) + len(selected)))
        parts: list[ft.Control] = [
            ft.Container(
                pressable(
                    strip(cards, size),
                    t("onze.undo", meld=t.cards(cards)),
                    Do(do.unbuild, number),
                ),
                height=theme.TOUCH,
            )
            for number, cards in enumerate(built)
        ]
        if selected:
            parts.append(ft.Container(strip(selected, size), opacity=0.6))
        elif not parts:
            parts.append(text(t("onze.build_here"), theme.SMALL, centered=True, expand=True))
        mat = ft.Container(
            row(*parts, gap=4, centered=True), bgcolor=theme.CLEAR, alignment=ft.Alignment.CENTER
        )
        return place("building", area, drop_zone(mat, do.drop_on_my_place))


@kept
def _plate(
    t: Words,
    number: int,
    seat: SeatView,
    box: Box,
    scale: float,
    held: int,
    points: int,
    on_turn: bool,
) -> ft.Control:
    about = [
        seat.name,
        *[t("table.on_turn")] * on_turn,
        t("table.cards", count=held),
        t("onze.points", count=points),
    ]
    count = text(str(held), 14 * scale, theme.ACCENT, bold=True)
    return plate(
        t,
        number,
        seat,
        box,
        [],
        description=", ".join(about),
        scale=scale,
        on_turn=on_turn,
        aside=row(picture(None, 10 * scale), count, gap=2),
    )


@kept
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
    """A tap is a short cut: the dock offers the same, with room for a finger and a name."""
    face = ft.Container(
        strip(cards, box.height),
        border_radius=3,
        shadow=theme.LIT if is_lit else None,
        on_click=tap(on_tap, name),
    )
    return place(f"meld-{number}", box, drop_zone(named(name, face), on_drop))
