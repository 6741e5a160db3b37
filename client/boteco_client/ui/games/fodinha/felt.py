"""The shared area: the players, the pack, the trick, and the round's summary."""

import flet as ft

from boteco.games.fodinha.views import Private, Public
from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha.boards import boards
from boteco_client.ui.games.fodinha.seat import falling_caps, seat_pieces
from boteco_client.ui.games.fodinha.trick import TrickArea
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import NewLayer, Piece, passing_card
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.felt import cloth, positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.seat_positions import seat_around
from boteco_client.ui.widgets.text import heading, semantics, text

_TITLE_HEIGHT, _MARGIN = 26, 8


class Felt:
    def __init__(self, scene: Scene[Public, Private], box: Box) -> None:
        self._scene, self._public, self._box = scene, scene.public, box
        self._scale = scene.viewport.scale
        self.positions = seat_around(box, scene.order, self._scale)

    def draw(self, *, shows_last_trick: bool = False) -> list[Piece]:
        scene, plates = self._scene, self.positions.plates
        return [
            cloth(self._box, self._scale),
            *(piece for seat in sorted(plates) for piece in seat_pieces(scene, seat, plates[seat])),
            *boards(scene, self._box, plates[scene.bottom].box),
            NewLayer(),
            *TrickArea(scene, self.positions).draw(shows_last_trick=shows_last_trick),
            *([] if shows_last_trick else self._end_of_round()),
            *self._deal(),
        ]

    def _deal(self) -> list[Piece]:
        public, plates = self._public, self.positions.plates
        if self._scene.event["type"] != "dealt" or public.blind:
            return []
        dealer = plates[public.dealer].face
        return [
            passing_card(f"dealt-{seat}", None, dealer, plates[seat].held, 32 * self._scale)
            for seat, lives in enumerate(public.lives)
            if lives and seat != self._scene.me
        ]

    def _end_of_round(self) -> list[Piece]:
        scene, public = self._scene, self._public
        if not public.round or public.phase not in ("deal", "over"):
            return []
        caps = (falling_caps(public, seat, at) for seat, at in self.positions.plates.items())
        return [
            round_summary(scene.t, public, scene.seats, self.positions.middle, self._scale),
            *(cap for each in caps for cap in each),
        ]


@memoized
def round_summary(
    t: Translator, public: Public, seats: tuple[SeatView, ...], middle: Box, scale: float
) -> ft.Control:
    missed = [seat for seat in range(len(seats)) if public.missed_by(seat)]
    spare = middle.height - _TITLE_HEIGHT * scale - 2 * _MARGIN
    height = min(40 * scale, spare / max(1, len(missed)))
    title = t("fodinha.missed") if missed else t("fodinha.nobody_missed")
    lines = (_line(t, public, seat, seats[seat], height) for seat in missed)
    board = ft.Container(
        column(heading(title, 17 * scale, theme.ACCENT, centered=True), *lines, gap=0),
        width=min(middle.width - 4, 260 * scale),
        padding=_MARGIN,
        bgcolor=theme.SLATE,
        border_radius=8,
        shadow=theme.RIMMED,
    )
    return positioned("reckoning", middle, board)


def _line(t: Translator, public: Public, number: int, seat: SeatView, height: float) -> ft.Control:
    size = height * 0.42 if height >= 38 else min(14, height / 1.3)
    cost = (
        f"+{public.missed_by(number)}" if public.points else f"\N{MINUS SIGN}{public.lost[number]}"
    )
    is_out = not public.lives[number]
    tally = t("fodinha.tally", bid=public.bids[number], tricks=public.tricks[number])
    words = [text(seat.name, size - 1, bold=True, lines=1)]
    if height >= 38:
        words.append(text(tally, size - 5, theme.CHALK_DIM, lines=1))
    line = row(
        avatar(seat, height - 4),
        column(*words, gap=0, expand=True),
        heading(t("fodinha.out") if is_out else cost, size, theme.DEALER_RED),
        gap=6,
    )
    spoken_text = ", ".join([seat.name, tally, cost, *([t("fodinha.out")] if is_out else [])])
    return ft.Container(semantics(spoken_text, line), height=height)
