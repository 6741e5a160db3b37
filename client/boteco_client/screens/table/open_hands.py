"""Everyone's cards at once, as large as fits."""

import math

import flet as ft

from boteco.games.cards import Cards, in_plain_order
from boteco.tables.views import SeatView
from boteco_client.locales import Words
from boteco_client.widgets.boxes import row, wrapped
from boteco_client.widgets.card_art import CORNER_ASPECT
from boteco_client.widgets.cards import strip
from boteco_client.widgets.felt import place
from boteco_client.widgets.geometry import Box
from boteco_client.widgets.lettering import named
from boteco_client.widgets.players import avatar

_GAP, _LARGEST, _SMALLEST, _FACE = 4, 44, 12, 0.8


def open_hands(
    t: Words, box: Box, seats: tuple[SeatView, ...], hands: tuple[Cards, ...]
) -> ft.Control:
    held = [
        (seat, in_plain_order(cards)) for seat, cards in zip(seats, hands, strict=True) if cards
    ]
    counts = [len(cards) for _, cards in held]
    fitting = (s for s in range(_LARGEST, _SMALLEST, -1) if _height(counts, s, box) <= box.height)
    size = next(fitting, _SMALLEST)

    def hand(seat: SeatView, cards: Cards) -> ft.Control:
        shown = row(avatar(seat, size * _FACE), strip(cards, size), gap=0)
        shown.tight = True
        return named(f"{seat.name}: {t.cards(cards)}", shown)

    return place("hands", box, wrapped(*(hand(*each) for each in held), gap=_GAP))


def _height(counts: list[int], size: int, box: Box) -> float:
    lines, spare = 0, 0.0
    for count in counts:
        width = size * (_FACE + count * CORNER_ASPECT)
        if width > box.width:
            return math.inf
        if width > spare:
            lines, spare = lines + 1, box.width
        spare -= width + _GAP
    return lines * (size + _GAP) - _GAP
