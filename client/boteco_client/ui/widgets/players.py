"""The people at a table.

A player is several small pieces and not one, so that a move redraws only what it changed.
"""

from typing import NamedTuple

import flet as ft

from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.ui.widgets import card_art, theme
from boteco_client.ui.widgets.avatars import avatar_art
from boteco_client.ui.widgets.felt import positioned_image
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.seat_positions import Nameplate
from boteco_client.ui.widgets.text import semantics, text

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


class SeatStatus(NamedTuple):
    is_on_turn: bool
    is_dealer: bool = False
    is_out: bool = False


def player(
    t: Translator,
    number: int,
    seat: SeatView,
    at: Nameplate,
    status: SeatStatus,
    figures: list[str],
) -> list[ft.Control | Anchor]:
    """The name is red for the dealer and bold on their turn. `figures` are for a screen reader."""
    roles = [t("table.dealer")] if status.is_dealer else []
    if status.is_on_turn:
        roles.append(t("table.on_turn"))
    spoken_text = ", ".join(filter(None, [seat.name, *roles, *figures, *absences(t, seat)]))
    face, chip = at.face, Box(at.face.left - 3, at.face.top - 2, *[at.face.width * 0.4] * 2)
    sign = _HOURGLASS if seat.heir else _DEALERS_CHIP if status.is_dealer else theme.BLANK
    return [
        _background(number, at.background, at.name, seat.name, spoken_text, status),
        _face(number, face, avatar_art(seat), is_out=status.is_out),
        positioned_image(f"sign-{number}", chip, sign),
        Anchor(number, face),
    ]


def cards_held(number: int, at: Nameplate, count: int) -> ft.Control:
    return positioned_image(
        f"held-{number}", at.held, card_art.backs(count) if count else theme.BLANK
    )


def avatar(seat: SeatView, size: float) -> ft.Control:
    return svg_image(avatar_art(seat), size)


def absences(t: Translator, seat: SeatView) -> list[str]:
    if seat.away:
        labels = [t("seat.on_break" if seat.on_break else "seat.away")]
    else:
        labels = [t("seat.arriving")] if seat.arriving else []
    return [*labels, t("seat.promised")] if seat.heir else labels


@memoized
def _background(
    number: int, box: Box, line: Box, name: str, spoken_text: str, status: SeatStatus
) -> ft.Control:
    text_color = (
        theme.DEALER_RED if status.is_dealer else theme.CHALK_DIM if status.is_out else theme.CHALK
    )
    title = text(
        name, line.height / 1.2, text_color, bold=status.is_on_turn, lines=1, centered=True
    )
    inset = line.left - box.left, line.top - box.top, box.right - line.right
    return ft.Container(
        semantics(spoken_text, title),
        key=f"seat-{number}",
        left=box.left,
        top=box.top,
        width=box.width,
        height=box.height,
        padding=ft.Padding(*inset),
        bgcolor=theme.NIGHT if status.is_out else theme.SLATE,
        border_radius=10,
        clip_behavior=ft.ClipBehavior.NONE,
        shadow=theme.LIT if status.is_on_turn else theme.RIMMED,
    )


@memoized
def _face(number: int, box: Box, art: str, *, is_out: bool) -> ft.Control:
    face = svg_image(art, box.width)
    face.key, face.left, face.top = f"face-{number}", box.left, box.top
    face.opacity = 0.45 if is_out else 1
    return face
