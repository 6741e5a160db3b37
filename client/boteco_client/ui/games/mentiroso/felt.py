"""The shared area: the players, the pile and the cards of a challenged play."""

import flet as ft

from boteco.games.cards import rank_of
from boteco.games.game import PrivateView
from boteco.games.mentiroso.views import Public, Showdown
from boteco_client.locales.narration import shorten_name
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import NewLayer, Piece, Sprite
from boteco_client.ui.widgets.felt import PillStyle, cloth, pill, positioned, positioned_text
from boteco_client.ui.widgets.geometry import Box, Fan
from boteco_client.ui.widgets.players import SeatStatus, cards_held, player
from boteco_client.ui.widgets.seat_positions import seat_around
from boteco_client.ui.widgets.text import fitting_size, heading, semantics, text

_BACKS_SHOWN = 10
_CAPTION_HEIGHT, _FEW_CARDS = 62, 2
_LATEST = PillStyle(theme.CHALK, theme.NIGHT)


class Middle:
    """The pile, and the words above it."""

    def __init__(
        self, scene: Scene[Public, PrivateView], caption: Box, cards: Box, scale: float
    ) -> None:
        self._scene, self._public, self._t = scene, scene.public, scene.t
        self._caption, self._middle, self._scale = caption, cards, scale
        self.pile = cards.card(min(66 * scale, cards.height / 1.6))

    def laid_out(self, count: int) -> list[Box]:
        """Returns boxes for this many cards in the middle, as large as will fit."""
        widths = range(int(self.pile.width), 0, -2)
        fans = (Fan(self._middle.width, width, strip=width * 0.36) for width in widths)
        fan = next(each for each in fans if each.height(count) <= self._middle.height)
        return fan.boxes(self._middle, count)

    def _words(self) -> ft.Control | None:
        """Gives the verdict and who pays, or else the pile's rank and who last added to it."""
        t, public, scene = self._t, self._public, self._scene
        if showdown := public.showdown:
            title = t("mentiroso.lie") if showdown.was_lie else t("mentiroso.truth")
            accused, loser = (
                shorten_name(scene.names[n]) for n in (showdown.accused, showdown.loser)
            )
            lines = (
                t("mentiroso.claimed", name=accused, rank=t(f"ranks.{showdown.rank}")),
                t("mentiroso.pile_to_you")
                if showdown.loser == scene.me
                else t("mentiroso.pile_to", name=loser),
            )
        elif public.rank:
            title, last = t(f"ranks.{public.rank}").capitalize(), public.claims[-1]
            name = shorten_name(scene.names[last.seat])
            lines = (
                t("mentiroso.in_the_pile", count=public.pile_size),
                t("mentiroso.last_claim", name=name, cards=t("table.cards", count=last.count)),
            )
        else:
            return None
        width, scale = self._caption.width, self._scale
        title_size = fitting_size(title, width / 1.25, 22 * scale, 12)
        shown: list[ft.Control] = [
            heading(title, title_size, theme.ACCENT, centered=True),
            *(text(it, fitting_size(it, width, 13 * scale, 9), bold=True, lines=1) for it in lines),
        ]
        return semantics(
            ", ".join([title, *lines]),
            ft.Column(shown, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        )


class Summary(Middle):
    """Takes the felt's place beside a shared screen, which alone gives the verdicts."""

    def __init__(self, scene: Scene[Public, PrivateView], box: Box) -> None:
        scale, self.box = min(box.height / _CAPTION_HEIGHT, 1.5 * scene.viewport.scale), box
        caption = Box.around(*box.center, box.width - theme.GAP, _CAPTION_HEIGHT * scale)
        super().__init__(scene, caption, box, scale)

    def draw(self, *, is_naming: bool = False) -> list[Piece]:
        is_hidden = is_naming or self._public.showdown
        return [
            positioned("caption", self._caption, None if is_hidden else self._words()),
            NewLayer(),
        ]


class Felt(Middle):
    def __init__(self, scene: Scene[Public, PrivateView], box: Box) -> None:
        self.box = box
        self._positions = seat_around(box, scene.order, scene.names, scene.viewport.scale)
        scale, middle = self._positions.scale, self._positions.middle
        stage = Box.around(*middle.center, middle.width, min(middle.height, 190 * scale))
        super().__init__(scene, *stage.split(_CAPTION_HEIGHT * scale), scale)

    def draw(self, *, is_naming: bool = False) -> list[Piece]:
        showdown = self._public.showdown
        return [
            cloth(self.box, self._scale),
            *(piece for seat in range(len(self._scene.seats)) for piece in self._player(seat)),
            positioned("caption", self._caption, None if is_naming else self._words()),
            NewLayer(),
            *self._backs(),
            *(self._revealed(showdown) if showdown and not is_naming else ()),
        ]

    def _player(self, seat: int) -> list[Piece]:
        t, public, scene, at = self._t, self._public, self._scene, self._positions.plates[seat]
        held = t("table.cards", count=public.hand_sizes[seat])
        put_in = sum(claim.count for claim in public.claims if claim.seat == seat)
        spoken_text = t("mentiroso.put_in", cards=t("table.cards", count=put_in)) if put_in else ""
        status, count = SeatStatus(seat in public.turn), public.hand_sizes[seat]
        return [
            *player(t, seat, scene.seats[seat], at, status, [held, spoken_text]),
            cards_held(seat, at.lines[0], held, is_nearly_out=count <= _FEW_CARDS),
            pill(f"put-in-{seat}", at.lines[1], spoken_text, _LATEST)
            if public.claims and public.claims[-1].seat == seat
            else positioned_text(f"put-in-{seat}", at.lines[1], spoken_text, status.text_color),
        ]

    def _backs(self) -> list[Piece]:
        public, event, plates = self._public, self._scene.event, self._positions.plates
        is_taken = event["type"] == "pile_taken"
        size = event["count"] if is_taken else public.pile_size
        size -= len(public.showdown.cards) if public.showdown else 0
        source = plates[public.claims[-1].seat].face if public.claims else None

        def back(number: int) -> Sprite:
            if is_taken:
                return Sprite(
                    f"pile-{number}",
                    None,
                    plates[event["seat"]].face.card(self.pile.width),
                    opacity=0,
                )
            x, y = self.pile.center
            scattered = Box.around(
                x + (number * 7 % 5 - 2) * 6,
                y + (number * 5 % 3 - 1) * 4,
                self.pile.width,
                self.pile.height,
            )
            return Sprite(f"pile-{number}", None, scattered, origin=source)

        return [back(number) for number in range(max(0, size - _BACKS_SHOWN), size)]

    def _revealed(self, showdown: Showdown) -> list[Piece]:
        """Shows the challenged cards until the next play, with the wrong ones highlighted."""
        return [
            Sprite(
                f"shown-{card}",
                card,
                box,
                self._t("mentiroso.shown", card=self._t.card(card)),
                origin=self.pile,
                flips=True,
                lit=rank_of(card) != showdown.rank,
            )
            for card, box in zip(showdown.cards, self.laid_out(len(showdown.cards)), strict=True)
        ]
