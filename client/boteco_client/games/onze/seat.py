"""One player's plate and melds. Until I have laid mine, my place shows those that I am building."""

from functools import partial

import flet as ft

from boteco_client.games.onze.actions import Actions
from boteco_client.games.onze.hand import card_of
from boteco_client.games.onze.places import Place
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.cards import drop_zone, picture, strip
from boteco_client.widgets.controls import listener, pressable
from boteco_client.widgets.felt import place, plate
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import named, text


class Seat:
    def __init__(self, do: Actions, number: int, at: Place) -> None:
        self._do, self._number, self._at = do, number, at
        self._t, self._scale = do.scene.t, do.scene.room.scale
        laid = {n: len(meld.cards) for n, meld in enumerate(do.public.melds) if meld.seat == number}
        boxes = at.melds(
            list(laid.values()), (38 if len(do.scene.seats) <= 4 else 33) * self._scale
        )
        self.melds = dict(zip(laid, boxes, strict=True))

    def draw(self) -> list[ft.Control]:
        if self._number == self._do.scene.me and not self.melds and self._do.hand.order:
            return [self._building(), self._plate()]
        return [self._plate(), *(self._meld(*each) for each in self.melds.items())]

    def _plate(self) -> ft.Control:
        t, public, seat, scale = self._t, self._do.public, self._number, self._scale
        on_turn, held = seat in public.turn, public.hand_sizes[seat]
        about = [
            self._do.scene.names[seat],
            *[t("table.on_turn")] * on_turn,
            t("table.cards", count=held),
            t("onze.points", count=public.scores[seat]),
        ]
        count = text(str(held), 14 * scale, theme.ACCENT, bold=True)
        return plate(
            seat,
            self._do.scene.seats[seat],
            self._at.plate,
            [],
            description=", ".join(about),
            scale=scale,
            on_turn=on_turn,
            aside=row(picture(None, 10 * scale), count, gap=2),
        )

    def _meld(self, number: int, box: Box) -> ft.Control:
        """A tap is a short cut: the dock offers the same, with room for a finger and a name."""
        do, cards = self._do, self._do.public.melds[number].cards
        face = ft.Container(strip(cards, box.height), border_radius=3)
        if any(meld == number for meld, _ in do.places(do.picked)):
            face.shadow = theme.LIT
            face.on_click = listener(partial(do.drop_on_meld, number, do.hand.selected[0]))
        target = drop_zone(named(do.spelt(number), face), partial(do.drop_on_meld, number))
        return place(f"meld-{number}", box, target)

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
                    partial(do.unbuild, number),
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
