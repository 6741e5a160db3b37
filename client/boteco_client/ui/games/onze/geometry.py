"""The positions at an Onze table, whose seats need room for melds."""

from functools import lru_cache
from typing import NamedTuple

from boteco_client.ui.games.onze.card_row import row_width
from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.geometry import Box, spread
from boteco_client.ui.widgets.seat_positions import Nameplate
from boteco_client.ui.widgets.text import text_width

# How many seats are in each row from the top, by the number of players. The piles have row 0.
_ON_A_PHONE = {
    2: (1, 0, 1),
    3: (2, 0, 1),
    4: (1, 2, 0, 1),
    5: (2, 2, 0, 1),
    6: (2, 2, 0, 2),
    7: (2, 2, 0, 2, 1),
    8: (2, 2, 0, 2, 2),
}
# With four players or more, two sit beside the piles.
_ON_A_WIDE_FELT = _ON_A_PHONE | {
    4: (1, 0, 1),
    5: (2, 0, 1),
    6: (3, 0, 1),
    7: (2, 0, 3),
    8: (3, 0, 3),
}
_WIDE, _MOST_ROWS = 600, 5
MAT_MARGIN = 2
_LOWEST_PLATE, _TALLEST_PLATE, _PLATE_ASPECT = 29, 42, 5.2
_TALLEST_MELD, _WIDEST_PILE, _WIDEST_SEAT = 92, 76, 520


class SeatArea(NamedTuple):
    """One player's part of the table."""

    plate: Nameplate
    cloth: Box
    scale: float

    def melds(self, lengths: tuple[int, ...]) -> tuple[Box, ...]:
        """Returns boxes for melds of these lengths, as large as fits and against the nameplate."""
        return _meld_boxes(self, lengths) if lengths else ()


class Middle(NamedTuple):
    stock: Box
    offer: Box
    contract: Box
    lines: tuple[Box, Box]
    """For the round's number, and for the stock's size or the time left to claim."""


class TableAreas(NamedTuple):
    seats: dict[int, SeatArea]
    middle: Middle


def rows_of_seats(players: int, width: float) -> tuple[int, ...]:
    return (_ON_A_WIDE_FELT if width >= _WIDE else _ON_A_PHONE)[players]


@lru_cache(maxsize=64)
def areas_around(
    felt: Box, order: tuple[int, ...], names: tuple[str, ...], scale: float
) -> TableAreas:
    """`names` is by seat."""
    rim, counts = felt.inset(2 * scale, 1), rows_of_seats(len(order), felt.width / scale)
    piles = counts.index(0)
    shares = [1 if count or len(counts) < _MOST_ROWS else 0.85 for count in counts]
    bands, rest = [], rim
    for share in shares:
        band, rest = rest.split(rim.height * share / sum(shares))
        bands.append(band)
    rows = [_cells(band, count, scale) for band, count in zip(bands, counts, strict=True)]
    if sum(counts) < len(order):
        left, between, right = _cells(bands[piles], 3, scale)
        rows[piles], middle = [left, right], _middle_between_seats(between, scale)
    else:
        middle = _middle_in_a_row(bands[piles], scale)
    top, *sides, bottom = filter(None, rows)
    mine = (len(bottom) - 1) // 2
    cells = [
        *bottom[mine::-1],
        *(row[0] for row in reversed(sides)),
        *top,
        *(row[1] for row in sides),
        *bottom[:mine:-1],
    ]
    # Under another row of seats, melds above a nameplate would look like that row's.
    facing_up = bottom if piles == len(counts) - 2 else []
    seats = {
        seat: _seat(cell, names[seat], scale, faces_up=cell in facing_up)
        for seat, cell in zip(order, cells, strict=True)
    }
    return TableAreas(seats, middle)


def areas_for_one(felt: Box, seat: int, name: str, scale: float) -> TableAreas:
    """Has the piles, and below them only the player's own seat."""
    piles, own = felt.inset(2 * scale, 1).split(0.5 * felt.height)
    [cell] = _cells(own, 1, scale)
    return TableAreas(
        {seat: _seat(cell, name, scale, faces_up=False)}, _middle_in_a_row(piles, scale)
    )


def _cells(band: Box, count: int, scale: float) -> list[Box]:
    step = band.width / max(1, count)
    width = min(step, _WIDEST_SEAT * scale)
    xs = spread(band.center[0], count, step)
    return [Box.around(x, band.center[1], width, band.height) for x in xs]


def _piles(area: Box, scale: float) -> tuple[Box, Box]:
    width = min(_WIDEST_PILE * scale, (area.height - 6 * scale) / ASPECT, area.width / 5.5)
    xs = spread(area.center[0], 2, width + 10 * scale)
    stock, offer = (Box.around(x, area.center[1], width, width * ASPECT) for x in xs)
    return stock, offer


def _middle_in_a_row(band: Box, scale: float) -> Middle:
    stock, offer = _piles(band, scale)
    gap, y = 8 * scale, band.center[1]
    width = min(stock.left - band.left - 2 * gap, 190 * scale)
    line = min(band.height / 3, 22 * scale)
    words = Box(stock.left - gap - width, y - line, width, 2 * line)
    contract = Box(offer.right + gap, y - 1.25 * line, width, 2.5 * line)
    return Middle(stock, offer, contract, words.split(line))


def _middle_between_seats(cell: Box, scale: float) -> Middle:
    contract, rest = cell.inset(4, 0).split(0.18 * cell.height)
    piles, words = rest.split(0.69 * cell.height)
    half = words._replace(width=words.width / 2)
    stock, offer = _piles(piles.inset(-piles.width / 2, 0), scale)
    return Middle(stock, offer, contract, (half._replace(left=half.right), half))


def _seat(cell: Box, name: str, scale: float, *, faces_up: bool) -> SeatArea:
    room = cell.inset(4 * scale, 2 * scale)
    tallest = min(0.4 * room.height, room.width / _PLATE_ASPECT, _TALLEST_PLATE * scale)
    height = max(_LOWEST_PLATE, min(tallest, max(0.27 * room.height, 36)))
    needed = 1.5 * height + text_width(name, height / 2.4)
    width = min(room.width, max(needed, (_PLATE_ASPECT + 0.6) * height))
    top = room.bottom - height if faces_up else room.top
    plate = Box(room.center[0] - width / 2, top, width, height)
    taken = height + MAT_MARGIN * scale
    cloth = Box(room.left, room.top + (0 if faces_up else taken), room.width, room.height - taken)
    return SeatArea(_nameplate(plate), cloth, scale)


def _nameplate(box: Box) -> Nameplate:
    size = box.height + 2
    face = Box(box.left + 1, box.top - 1, size, size)
    left = face.right + 0.1 * size
    name, rest = Box(left, box.top, box.right - left - 3, box.height - 1).split(box.height / 2)
    rest = rest.inset(max(0, rest.width - 4.8 * box.height) / 2, 0)
    cards = rest._replace(width=0.52 * rest.width)
    points = Box(cards.right + 2, rest.top, rest.right - cards.right - 2, rest.height)
    return Nameplate(box, face, name, (cards, points))


@lru_cache(maxsize=128)
def _meld_boxes(seat: SeatArea, lengths: tuple[int, ...]) -> tuple[Box, ...]:
    area, leading = seat.cloth, 3 * seat.scale
    size = max(1, int(min(_TALLEST_MELD * seat.scale, area.height)))
    while True:
        gap = min(size / 4, 9 * seat.scale)
        lines = _lines([row_width(length, size) for length in lengths], area.width, gap)
        height = len(lines) * (size + leading) - leading
        widths = [sum(line) + gap * (len(line) - 1) for line in lines]
        if size == 1 or (height <= area.height and max(widths) <= area.width):
            break
        size -= 1
    top = area.top if seat.plate.box.top < area.top else area.bottom - height
    boxes = []
    for number, line in enumerate(lines):
        left = area.center[0] - widths[number] / 2
        for width in line:
            boxes.append(Box(left, top + number * (size + leading), width, size))
            left += width + gap
    return tuple(boxes)


def _lines(widths: list[float], most: float, gap: float) -> list[list[float]]:
    lines: list[list[float]] = []
    for width in widths:
        if lines and sum(lines[-1]) + gap * len(lines[-1]) + width <= most:
            lines[-1].append(width)
        else:
            lines.append([width])
    return lines
