"""The people at a table.

A player is several small pieces and not one, so that a move redraws only what it changed.
"""

from typing import NamedTuple

import flet as ft

from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import avatar_art
from boteco_client.ui.widgets.felt import PillStyle, pill, placeholder, positioned, positioned_image
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.seat_positions import Nameplate
from boteco_client.ui.widgets.text import SMALLEST_SIZE, fitting_size, semantics, text

_DEALER_BUTTON = theme.svg(
    20,
    20,
    f'<circle cx="10" cy="10" r="9.2" fill="{theme.PAPER}" stroke="{theme.INK}" '
    f'stroke-width="1.6"/><path d="M7.2 5.6h2.4a4.4 4.4 0 0 1 0 8.8H7.2Z" fill="none" '
    f'stroke="{theme.INK}" stroke-width="2.4"/>',
)
_HOURGLASS = theme.svg(
    20,
    20,
    f'<circle cx="10" cy="10" r="10" fill="{theme.CHALK}"/>'
    f'<path d="M5 4h10L5 16h10Z" fill="{theme.NIGHT}"/>',
)
_ABSENT = PillStyle(theme.PAPER, theme.CARD_RED, outline=theme.CARD_RED)
_COUNT = PillStyle(theme.NIGHT, theme.CHALK, outline=theme.CHALK_DIM)
_NEARLY_OUT = PillStyle(theme.CARD_RED, theme.PAPER, ft.Icons.WARNING, outline=theme.PAPER)


class SeatStatus(NamedTuple):
    is_on_turn: bool
    is_dealer: bool = False
    is_out: bool = False

    @property
    def text_color(self) -> str:
        """The colour of what is written on the nameplate."""
        if self.is_on_turn:
            return theme.NIGHT
        return theme.CHALK_DIM if self.is_out else theme.CHALK


def player(
    t: Translator,
    number: int,
    seat: SeatView,
    at: Nameplate,
    status: SeatStatus,
    figures: list[str],
) -> list[ft.Control | Anchor]:
    """The nameplate is lit on its player's turn. `figures` are for a screen reader."""
    roles = [t("table.dealer")] if status.is_dealer else []
    if status.is_on_turn:
        roles.append(t("table.on_turn"))
    spoken_text = ", ".join(filter(None, [seat.name, *roles, *figures, *absences(t, seat)]))
    face, size = at.face, at.face.width
    chip = Box(face.left - 0.16 * size, face.top - 0.04 * size, 0.56 * size, 0.56 * size)
    sign = _DEALER_BUTTON if status.is_dealer else _HOURGLASS if seat.heir else theme.BLANK
    tag = Box(face.left - 0.14 * size, face.top + 0.6 * size, 1.2 * size, 0.42 * size)
    absence = "on_break" if seat.on_break else "away" if seat.away else None
    return [
        _plate(number, at, seat.name, theme.player_color(seat.color), spoken_text, status),
        _face(number, face, avatar_art(seat), is_dim=status.is_out or seat.away),
        Anchor(number, face),
        positioned_image(f"sign-{number}", chip, sign),
        pill(f"absent-{number}", tag, t(f"felt.absent.{absence}"), _ABSENT)
        if absence
        else placeholder(f"absent-{number}", tag),
    ]


def cards_held(number: int, box: Box, words: str, *, is_nearly_out: bool) -> ft.Control:
    return pill(f"count-{number}", box, words, _NEARLY_OUT if is_nearly_out else _COUNT)


def plain_seat(name: str, color: str, avatar: str | None) -> SeatView:
    """Returns a person's seat in a game that has no table, such as a guide or a score sheet."""
    return SeatView(
        uid=None,
        name=name,
        color=color,
        avatar=avatar,
        bot=None,
        ready=True,
        guest=False,
        away=False,
        heir=None,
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
def _plate(
    number: int, at: Nameplate, name: str, color: str, spoken_text: str, status: SeatStatus
) -> ft.Control:
    box, line, largest = at.box, at.name, at.name.height / 1.2
    size = fitting_size(name, line.width, largest, min(largest, SMALLEST_SIZE))
    title = text(name, size, status.text_color, bold=True, lines=1, centered=True)
    inset = line.left - box.left, line.center[1] - 0.625 * size - box.top, box.right - line.right
    plate = positioned(f"seat-{number}", box, semantics(spoken_text, title))
    plate.alignment, plate.padding = None, ft.Padding(*inset)
    plate.border_radius = at.face.width / 4
    plate.bgcolor = (
        theme.ACCENT if status.is_on_turn else theme.NIGHT if status.is_out else theme.SLATE
    )
    plate.shadow = ft.BoxShadow(at.face.width / 20, 0, theme.RAIL if status.is_out else color)
    return plate


@memoized
def _face(number: int, box: Box, art: str, *, is_dim: bool) -> ft.Control:
    face = svg_image(art, box.width)
    face.key, face.left, face.top = f"face-{number}", box.left, box.top
    face.opacity = 0.5 if is_dim else 1
    return face
