"""Where things go at a table, for any screen and any number of players. Plain arithmetic."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from boteco_client.widgets.card_art import ASPECT
from boteco_client.widgets.theme import TOUCH

# How many rivals sit along each side and along the top, by their number.
_SIDES_AND_TOP = {1: (0, 1), 2: (0, 2), 3: (1, 1), 4: (1, 2), 5: (1, 3), 6: (2, 2), 7: (2, 3)}
_PAD = 4


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.width - 2 * x, self.height - 2 * y)

    def split(self, height: float) -> tuple["Box", "Box"]:
        """A strip of this height from the top, and the rest."""
        rest = Box(self.left, self.top + height, self.width, self.height - height)
        return Box(self.left, self.top, self.width, height), rest

    def card(self, width: float) -> "Box":
        """A card of this width in the middle."""
        return Box.around(*self.center, width, width * ASPECT)


@dataclass(frozen=True)
class Room:
    """The space under the top bar, shared between the felt and the dock that holds my hand."""

    width: float
    height: float

    @property
    def is_sideways(self) -> bool:
        """A phone on its side, where the dock goes beside the felt."""
        return self.height < 480 and self.width > self.height

    @property
    def scale(self) -> float:
        return 1.25 if self.width >= 700 and self.height >= 640 else 1

    @property
    def button_width(self) -> float:
        """Of each of two, side by side in the dock."""
        return min(190, self.dock_width / 2 - 12)

    @property
    def card_width(self) -> float:
        return (58 if self.is_sideways else 68) * self.scale

    @property
    def dock_width(self) -> float:
        return min(self.width * 0.465, 420) if self.is_sideways else min(self.width, 1000)

    def divide(self, dock_height: float) -> tuple[Box, Box]:
        """The felt and the dock."""
        if self.is_sideways:
            edge, top = self.width - self.dock_width, max(0, (self.height - dock_height) / 2)
            dock = Box(edge, top, self.dock_width, min(dock_height, self.height))
            return Box(0, 0, edge, self.height), dock
        height = self.height - _PAD
        whole = Box.around(self.width / 2, height / 2, self.dock_width, min(height, 900))
        return whole.split(whole.height - dock_height)


@dataclass(frozen=True)
class Seating:
    plates: dict[int, Box]
    spots: dict[int, Box]
    """Where each seat's played card lies."""
    middle: Box
    """What the plates leave free."""


def seat_around(felt: Box, players: int, me: int, scale: float) -> Seating:
    """Me at the bottom, and the seats after mine up the left, along the top and down the right."""
    sides, top = _SIDES_AND_TOP[players - 1]
    width = (120 if felt.width > 600 or not sides else 88) * scale
    height = 58 * scale
    rim = felt.inset(_PAD + width / 2, _PAD + height / 2)
    middle = felt.inset(2 * _PAD + (width if sides else 0), 3 * _PAD + height)
    spots = _spots(middle, sides, top, 76 * scale)
    heights = spread(middle.center[1], sides, max(middle.height / 4, height + 2 * _PAD))
    centers = [
        (rim.center[0], rim.bottom),
        *((rim.left, y) for y in reversed(heights)),
        *(
            (x, rim.top)
            for x in spread(rim.center[0], top, min(felt.width / (top + 0.2), 2 * width))
        ),
        *((rim.right, y) for y in heights),
    ]
    order = [(me + offset) % players for offset in range(players)]
    plates = [Box.around(x, y, width, height) for x, y in centers]
    return Seating(
        dict(zip(order, plates, strict=True)), dict(zip(order, spots, strict=True)), middle
    )


def _spots(middle: Box, sides: int, top: int, widest: float) -> list[Box]:
    """A grid: the sides' cards get rows of their own, or flank the top's if that is roomier."""

    def cell(columns: int, rows: int) -> float:
        return min(middle.width / columns, middle.height / rows / ASPECT)

    stacked, abreast = (max(top, 2), sides + 2), (top + 2, 2)
    columns, rows = max(stacked, abreast, key=lambda grid: min(cell(*grid), widest + _PAD))
    width = min(cell(columns, rows) - _PAD, widest)
    across = min(middle.width / columns, width * 1.7)
    down = min(middle.height / rows, width * ASPECT * 1.15)
    x, y = middle.center
    reach_x, reach_y = across * (columns - 1) / 2, down * (rows - 1) / 2
    heights = spread(y, sides, down)
    centers = [
        (x, y + reach_y),
        *((x - reach_x, each) for each in reversed(heights)),
        *((each, y - reach_y) for each in spread(x, top, across)),
        *((x + reach_x, each) for each in heights),
    ]
    return [Box.around(*center, width, width * ASPECT) for center in centers]


@dataclass(frozen=True)
class Fan:
    """A hand in overlapping rows, where each card shows a strip wide enough for a finger."""

    width: float
    card_width: float
    strip: float = TOUCH

    def height(self, count: int) -> float:
        return self.card_width * ASPECT + (self._rows(count) - 1) * self._row_step

    def boxes(self, area: Box, count: int) -> list[Box]:
        per_row = max(1, math.ceil(count / self._rows(count)))
        step = min(self.card_width + _PAD, (self.width - self.card_width) / max(1, per_row - 1))
        height = self.card_width * ASPECT
        top = area.center[1] - self.height(count) / 2
        return [
            Box(x - self.card_width / 2, top + row * self._row_step, self.card_width, height)
            for row, start in enumerate(range(0, count, per_row))
            for x in spread(area.center[0], min(per_row, count - start), step)
        ]

    @property
    def _row_step(self) -> float:
        return max(self.strip, self.card_width * 0.66)

    def _rows(self, count: int) -> int:
        return max(1, math.ceil(count / (1 + (self.width - self.card_width) // self.strip)))


def spread(center: float, count: int, step: float) -> list[float]:
    return [center + (index - (count - 1) / 2) * step for index in range(count)]
