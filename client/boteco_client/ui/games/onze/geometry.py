"""The positions at an Onze table, whose seats need room for melds."""

from collections.abc import Sequence
from dataclasses import dataclass

from boteco_client.ui.widgets.card_art import ASPECT, CORNER_ASPECT
from boteco_client.ui.widgets.geometry import Box, spread
from boteco_client.ui.widgets.theme import TOUCH

_GAP = 6
_RAIL = 12
_SMALLEST_MELD = 16


@dataclass(frozen=True)
class SeatArea:
    """One player's part of the table."""

    plate: Box
    cloth: Box

    def melds(self, lengths: Sequence[int], tallest: float) -> list[Box]:
        """Returns boxes for melds of these lengths, as large as fits and close to the nameplate."""
        area, size = self.cloth, min(tallest, self.cloth.height)
        while len(lines := _lines(lengths, size, area.width)) * (size + 2) - 2 > area.height:
            if size <= _SMALLEST_MELD:
                break
            size -= 1
        height = len(lines) * (size + 2) - 2
        top = min(max(area.top, self.plate.center[1] - height / 2), area.bottom - height)
        boxes = []
        for number, widths in enumerate(lines):
            width = sum(widths) + _GAP * (len(widths) - 1)
            left = min(max(area.left, self.plate.center[0] - width / 2), area.right - width)
            for width in widths:
                boxes.append(Box(left, top + number * (size + 2), width, size))
                left += width + _GAP
        return boxes


@dataclass(frozen=True)
class TableAreas:
    seats: dict[int, SeatArea]
    stock: Box
    offer: Box


def areas_around(felt: Box, order: tuple[int, ...], scale: float) -> TableAreas:
    sides, heads = (len(order) - 2) // 2, 1 + len(order) % 2
    rim = felt.inset(4, 0)
    end = rim.height / (2 + max(1.7, 1.25 * sides))
    top, rest = rim.split(end)
    band, bottom = rest.split(rest.height - max(end, TOUCH + 4))
    # The piles go one above the other where that leaves the sides more room.
    widest = 84 if not sides or rim.width >= 600 else 66 if sides == 1 else 54
    card = min(widest * scale, (band.height - _GAP) / ASPECT)
    is_stacked = sides and rim.width < 600 and band.height > 2 * (card * ASPECT + _GAP)
    side = (rim.width - (card if is_stacked else 2 * card + _GAP)) / 2 - _GAP
    depth = min(band.height / max(1, sides), 170 * scale)
    heights = spread(band.center[1], sides, depth)
    across = spread(rim.center[0], heads, rim.width / heads)
    places = [
        _end(bottom, scale, is_mine=True),
        *(_side(Box(rim.left, y - depth / 2, side, depth), scale, -1) for y in reversed(heights)),
        *(_end(Box.around(x, top.center[1], rim.width / heads, end), scale) for x in across),
        *(_side(Box(rim.right - side, y - depth / 2, side, depth), scale, 1) for y in heights),
    ]
    x, y = band.center
    if is_stacked:
        piles = [(x, each) for each in spread(y, 2, card * ASPECT + _GAP)]
    else:
        piles = [(each, y) for each in spread(x, 2, card + _GAP)]
    stock, offer = (Box.around(*center, card, card * ASPECT) for center in piles)
    return TableAreas(dict(zip(order, places, strict=True)), stock, offer)


def _plate_size(viewport: Box, scale: float) -> tuple[float, float]:
    return min(viewport.width - _RAIL, (150 if viewport.width > 300 else 128) * scale), 28 * scale


def _end(viewport: Box, scale: float, *, is_mine: bool = False) -> SeatArea:
    """Lays out a seat at the top or bottom. If it is shallow, melds go beside the nameplate."""
    viewport = viewport.inset(max(0, viewport.width - 520 * scale) / 2, 0)
    width, height = _plate_size(viewport, scale)
    inner = viewport.inset(_RAIL if viewport.width > 300 else _GAP, 0)
    if viewport.width > 300 and viewport.height < height + _GAP + (TOUCH if is_mine else 30):
        plate = Box(inner.left, viewport.center[1] - height / 2, 112 * scale, height)
        left = plate.right + _GAP
        return SeatArea(plate, Box(left, viewport.top + 2, inner.right - left, viewport.height - 4))
    edge, cloth = (viewport.bottom - height, 0) if is_mine else (viewport.top, height + 2)
    plate = Box(viewport.center[0] - width / 2, edge, width, height)
    return SeatArea(
        plate, Box(inner.left, viewport.top + cloth, inner.width, viewport.height - height - 3)
    )


def _side(viewport: Box, scale: float, outward: int) -> SeatArea:
    width, height = _plate_size(viewport, scale)
    plate = Box(
        viewport.left if outward < 0 else viewport.right - width, viewport.top, width, height
    )
    left = viewport.left + (_RAIL / 2 if outward < 0 else 0)
    return SeatArea(
        plate, Box(left, plate.bottom + 2, viewport.width - _RAIL / 2, viewport.height - height - 4)
    )


def _lines(lengths: Sequence[int], size: float, most: float) -> list[list[float]]:
    """Returns the melds' widths, line by line. A run too long for a line is squeezed into one."""
    lines: list[list[float]] = []
    for length in lengths:
        width = min(most, length * size * CORNER_ASPECT)
        if lines and sum(lines[-1]) + _GAP * len(lines[-1]) + width <= most:
            lines[-1].append(width)
        else:
            lines.append([width])
    return lines
