"""The positions of the seats, for any screen and any number of players."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.geometry import Box, spread
from boteco_client.ui.widgets.text import text_width

# How many opponents sit down each side and along the top, by their number.
_ON_A_PHONE = {1: (0, 1), 2: (0, 2), 3: (1, 1), 4: (2, 0), 5: (2, 1), 6: (3, 0), 7: (3, 1)}
_ON_A_NARROW_PHONE = _ON_A_PHONE | {3: (0, 3)}
_ON_A_WIDE_FELT = _ON_A_PHONE | {4: (1, 2), 5: (1, 3), 6: (2, 2), 7: (2, 3)}
_NARROW, _WIDE = 350, 600
_PAD = 4
_PLATE_HEIGHT, ROW_HEIGHT = 53, 58
_NARROWEST_PLATE, _WIDEST_PLATE = 98, 220
_NAME_SIZE = 14
_SMALLEST_CARD, _LARGEST_CARD, _CARD_GAP = 24, 72, 5
Direction = tuple[int, int]


class Nameplate(NamedTuple):
    """The boxes of one seat: the whole, its avatar, its name, and two lines for the game."""

    box: Box
    face: Box
    name: Box
    lines: tuple[Box, ...]


class SeatPositions(NamedTuple):
    plates: dict[int, Nameplate]
    spots: dict[int, Box]
    """Where each seat's played card lies, which is against its nameplate."""
    middle: Box
    """The space between the nameplates."""
    scale: float
    """It is less than the viewport's where the felt is too low for so many seats."""


def order_from(bottom: int, players: int, *, passes_right: bool = False) -> tuple[int, ...]:
    """Returns the seats from the bottom, up the left, along the top and down the right."""
    return tuple((bottom + (-n if passes_right else n)) % players for n in range(players))


def rows_of_seats(players: int, width: float) -> tuple[int, int]:
    """Returns how many rows are down the sides of a felt, and how many are at its ends."""
    sides, top = _arrangement(players, width)
    return sides, 1 + bool(top)


@lru_cache(maxsize=256)
def seat_around(
    felt: Box, order: tuple[int, ...], names: tuple[str, ...], scale: float
) -> SeatPositions:
    """`names` is by seat. A nameplate is as wide as its name needs, where there is room."""
    sides, top = _arrangement(len(order), felt.width / scale)
    rim = felt.inset(_PAD, _PAD / 2)
    scale = min(scale, rim.height / (ROW_HEIGHT * (sides + 1 + bool(top))))
    row = ROW_HEIGHT * scale
    band = Box(rim.left, rim.top + row * bool(top), rim.width, rim.height - row * (1 + bool(top)))
    needed = [text_width(names[seat], _NAME_SIZE * scale) + 12 * scale for seat in order]
    facing = [(0, -1), *[(1, 0)] * sides, *[(0, 1)] * top, *[(-1, 0)] * sides]
    choices = [_plates(rim, ys, top, needed, scale) for ys in _side_rows(band, sides, top, row)]
    boxes = max(choices, key=lambda plates: _card_width(plates, facing, band, scale))
    spots = _spots(boxes, facing, _card_width(boxes, facing, band, scale), scale)
    side = max(
        (box.width + _PAD for box, (x, _) in zip(boxes, facing, strict=True) if x), default=0
    )
    return SeatPositions(
        {seat: nameplate(box, scale) for seat, box in zip(order, boxes, strict=True)},
        dict(zip(order, spots, strict=True)),
        band.inset(side, 0),
        scale,
    )


def _arrangement(players: int, width: float) -> tuple[int, int]:
    if width >= _WIDE:
        return _ON_A_WIDE_FELT[players - 1]
    return (_ON_A_PHONE if width >= _NARROW else _ON_A_NARROW_PHONE)[players - 1]


def _side_rows(band: Box, sides: int, top: int, row: float) -> Iterator[list[float]]:
    """Yields heights for the side seats. They may leave a row clear for the cards at either end."""
    for above, below in product((0, 1) if top else (0,), (0, 1)):
        rows = sides + above + below
        if rows == sides or band.height >= row * rows:
            yield spread(band.center[1], rows, band.height / max(1, rows))[above : above + sides]


def _plates(
    rim: Box, heights: list[float], top: int, needed: list[float], scale: float
) -> list[Box]:
    """`needed` is the width of each name, in the order of the seats."""
    height, across = _PLATE_HEIGHT * scale, min(rim.width / max(1, top), 240 * scale)
    widths = iter(needed)

    def next_width(room: float) -> float:
        return max(min(next(widths), room, _WIDEST_PLATE * scale), _NARROWEST_PLATE * scale)

    def at_side(y: float, edge: float, inward: int) -> Box:
        width = next_width(0.3 * rim.width)
        return Box.around(edge + inward * width / 2, y, width, height)

    return [
        Box.around(rim.center[0], rim.bottom - height / 2, next_width(0.34 * rim.width), height),
        *(at_side(y, rim.left, 1) for y in reversed(heights)),
        *(
            Box.around(x, rim.top + height / 2, next_width(across - 2 * _PAD), height)
            for x in spread(rim.center[0], top, across)
        ),
        *(at_side(y, rim.right, -1) for y in heights),
    ]


def nameplate(box: Box, scale: float) -> Nameplate:
    name, rest = box.inset(3 * scale, scale).split(17 * scale)
    rest = rest.inset(max(0, rest.width - 112 * scale) / 2, 0)
    face = Box(rest.left, rest.top + scale / 2, 32 * scale, 32 * scale)
    figures = Box(face.right + 3 * scale, rest.top, rest.width - 35 * scale, rest.height)
    first, rest = figures.split(19 * scale)
    return Nameplate(box, face, name, (first, rest.split(scale)[1]))


def _spots(plates: list[Box], facing: list[Direction], width: float, scale: float) -> list[Box]:
    gap, height = _CARD_GAP * scale, width * ASPECT
    return [
        Box.around(
            plate.center[0] + x * ((plate.width + width) / 2 + gap),
            plate.center[1] + y * ((plate.height + height) / 2 + gap),
            width,
            height,
        )
        for plate, (x, y) in zip(plates, facing, strict=True)
    ]


def _card_width(plates: list[Box], facing: list[Direction], band: Box, scale: float) -> float:
    """Returns the largest at which the cards lie clear of each other and of the nameplates."""

    def is_too_large(width: int) -> bool:
        spots, gap = _spots(plates, facing, width, scale), _CARD_GAP * scale
        padded = [spot.inset(-gap, -0.7 * gap) for spot in spots]
        return (
            any(spot.top < band.top - 1 or spot.bottom > band.bottom + 1 for spot in spots)
            or any(one.overlaps(other) for one, other in combinations(padded, 2))
            or any(spot.overlaps(plate) for spot in spots for plate in plates)
        )

    widths = range(_SMALLEST_CARD, int(_LARGEST_CARD * scale))
    return widths[max(0, bisect(widths, False, key=is_too_large) - 1)]
