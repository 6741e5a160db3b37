"""The positions of the seats, for any screen and any number of players."""

from functools import lru_cache
from typing import NamedTuple

from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.geometry import Box, spread

# How many opponents sit along each side and along the top, by their number.
_SIDES_AND_TOP = {1: (0, 1), 2: (0, 2), 3: (1, 1), 4: (1, 2), 5: (1, 3), 6: (2, 2), 7: (2, 3)}
_PAD = 4
_WIDE_PLATE_HEIGHT, _TALL_PLATE_HEIGHT = 50, 78
# A card on a forehead sticks out above, and the cards in hand below.
_TOP_MARGIN, _BOTTOM_MARGIN = 8, 10


class Nameplate(NamedTuple):
    """The boxes of one seat: its background, avatar, cards, name, and two lines for the game."""

    box: Box
    background: Box
    face: Box
    held: Box
    name: Box
    lines: tuple[Box, ...]


class SeatPositions(NamedTuple):
    plates: dict[int, Nameplate]
    spots: dict[int, Box]
    """Where each seat's played card lies."""
    middle: Box
    """The space between the nameplates."""


def order_from(bottom: int, players: int, *, passes_right: bool = False) -> tuple[int, ...]:
    """Returns the seats from the bottom, up the left, along the top and down the right."""
    return tuple((bottom + (-n if passes_right else n)) % players for n in range(players))


@lru_cache(maxsize=256)
def seat_around(felt: Box, order: tuple[int, ...], scale: float) -> SeatPositions:
    sides, top = _SIDES_AND_TOP[len(order) - 1]
    low, upright, rim = _WIDE_PLATE_HEIGHT * scale, _TALL_PLATE_HEIGHT * scale, felt.inset(_PAD, 0)
    side = upright if felt.width < 600 else 140 * scale
    above, below = felt.top + _TOP_MARGIN + low + _BOTTOM_MARGIN, felt.bottom - low - 3 * _PAD
    middle = Box(rim.left, above, rim.width, below - above).inset(side + _PAD if sides else 0, 0)
    height = upright if side == upright else low
    step = max(middle.height / 2.4, height + 2)
    y = max(middle.center[1], above + (height + step * (sides - 1)) / 2)
    across = min(rim.width / top, 280 * scale)
    width = min(across - _PAD, 140 * scale)
    boxes = [
        Box.around(rim.center[0], felt.bottom - _PAD - low / 2, 128 * scale, low),
        *(Box.around(rim.left + side / 2, at, side, height) for at in spread(y, sides, -step)),
        *(
            Box(x - width / 2, felt.top + _TOP_MARGIN, width, low)
            for x in spread(rim.center[0], top, across)
        ),
        *(Box.around(rim.right - side / 2, at, side, height) for at in spread(y, sides, step)),
    ]
    plates = {seat: _plate(box, scale) for seat, box in zip(order, boxes, strict=True)}
    spots = dict(zip(order, _spots(middle, sides, top, 84 * scale), strict=True))
    return SeatPositions(plates, spots, middle)


def _plate(box: Box, scale: float) -> Nameplate:
    size, fan = 42 * scale, (36 * scale, 23 * scale)
    if box.height < box.width:
        face = Box(box.left, box.top + scale, size, size)
        background = Box(box.left + size / 2, box.top, box.width - size / 2, box.height)
        held = Box.around(face.center[0], face.bottom + 4 * scale, *fan)
        words = Box(face.right + scale, box.top + 2 * scale, box.width - size - 5 * scale, 0)
    else:
        face = Box(box.left + scale, box.top - 3 * scale, 38 * scale, 38 * scale)
        background = box.split(29 * scale)[1]
        held = Box(face.right, box.top + 9 * scale, *fan)
        words = Box(box.left + 4 * scale, background.top + 2 * scale, box.width - 8 * scale, 0)
    name, rest = words.split(17 * scale)
    first, rest = rest.split(13 * scale)
    return Nameplate(box, background, face, held, name, (first, rest.split(15 * scale)[0]))


def _spots(middle: Box, sides: int, top: int, widest: float) -> list[Box]:
    """Places the played cards on a grid three wide, each nearest to its player."""
    rows = 3 if sides == 2 else 2
    width = min(middle.width / 3 - _PAD, (middle.height / rows - _PAD) / ASPECT, widest)
    across = min(middle.width / 3, width * 1.5)
    down = min(middle.height / rows, width * ASPECT * 1.15)
    x, y = middle.center
    reach = down * (rows - 1) / 2
    heights = [y + reach, y][:sides] if top > 1 else [y] * sides
    centers = [
        (x, y + reach),
        *((x - across, each) for each in heights),
        *((each, y - reach) for each in spread(x, top, across)),
        *((x + across, each) for each in reversed(heights)),
    ]
    return [Box.around(*center, width, width * ASPECT) for center in centers]
