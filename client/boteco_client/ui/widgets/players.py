"""The people at a table.

A player is several small pieces and not one, so that a move redraws only what it changed.
"""

from typing import NamedTuple

import flet as ft

from boteco.tables.views import SeatView
from boteco_client.locales import Words
from boteco_client.ui.widgets import card_art, theme
from boteco_client.ui.widgets.avatars import face_of
from boteco_client.ui.widgets.drawing import drawing
from boteco_client.ui.widgets.felt import sticker
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.memo import kept
from boteco_client.ui.widgets.seat_positions import Plate
from boteco_client.ui.widgets.text import named, text

_DEALERS_CHIP = theme.svg(
    20,
    20,
    f'<circle cx="10" cy="10" r="10" fill="{theme.DEALER_RED}"/>'
    f'<path d="M4 7l6-2.5l3 8.5l-6 2.5ZM12 5l4.5 1.5l-2 6.5Z" fill="{theme.NIGHT}"/>',
)
_HOURGLASS = theme.svg(
    20,
    20,
    f'<circle cx="10" cy="10" r="10" fill="{theme.CHALK}"/>'
    f'<path d="M5 4h10L5 16h10Z" fill="{theme.NIGHT}"/>',
)


class Stance(NamedTuple):
    is_on_turn: bool
    is_dealer: bool = False
    is_out: bool = False


def player(
    t: Words, number: int, seat: SeatView, at: Plate, stance: Stance, figures: list[str]
) -> list[ft.Control | Anchor]:
    """In red for the dealer, and in bold on their turn. `figures` are for a screen reader."""
    roles = [t("table.dealer")] * stance.is_dealer + [t("table.on_turn")] * stance.is_on_turn
    said = ", ".join(filter(None, [seat.name, *roles, *figures, *absences(t, seat)]))
    face, chip = at.face, Box(at.face.left - 3, at.face.top - 2, *[at.face.width * 0.4] * 2)
    sign = _HOURGLASS if seat.heir else _DEALERS_CHIP if stance.is_dealer else theme.BLANK
    return [
        _slate(number, at.slate, at.name, seat.name, said, stance),
        _face(number, face, face_of(seat), is_out=stance.is_out),
        sticker(f"sign-{number}", chip, sign),
        Anchor(number, face),
    ]


def cards_held(number: int, at: Plate, count: int) -> ft.Control:
    return sticker(f"held-{number}", at.held, card_art.backs(count) if count else theme.BLANK)


def avatar(seat: SeatView, size: float) -> ft.Control:
    return drawing(face_of(seat), size)


def absences(t: Words, seat: SeatView) -> list[str]:
    why = [t("seat.away")] if seat.away else [t("seat.arriving")] * seat.arriving
    return why + [t("seat.promised")] * bool(seat.heir)


@kept
def _slate(number: int, box: Box, line: Box, name: str, said: str, stance: Stance) -> ft.Control:
    ink = (
        theme.DEALER_RED if stance.is_dealer else theme.CHALK_DIM if stance.is_out else theme.CHALK
    )
    title = text(name, line.height / 1.2, ink, bold=stance.is_on_turn, lines=1, centered=True)
    inset = line.left - box.left, line.top - box.top, box.right - line.right
    return ft.Container(
        named(said, title),
        key=f"seat-{number}",
        left=box.left,
        top=box.top,
        width=box.width,
        height=box.height,
        padding=ft.Padding(*inset),
        bgcolor=theme.NIGHT if stance.is_out else theme.SLATE,
        border_radius=10,
        clip_behavior=ft.ClipBehavior.NONE,
        shadow=theme.LIT if stance.is_on_turn else theme.RIMMED,
    )


@kept
def _face(number: int, box: Box, art: str, *, is_out: bool) -> ft.Control:
    face = drawing(art, box.width)
    face.key, face.left, face.top = f"face-{number}", box.left, box.top
    face.opacity = 0.45 if is_out else 1
    return face
