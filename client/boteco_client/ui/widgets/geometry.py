"""The geometry of boxes, the viewport and a hand of cards."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.theme import TOUCH

_PAD = 4
_SMALLEST_CARD, _NARROWEST_STRIP = 56, 26
_MAX_SCALE = 2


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
        """Returns a strip of this height from the top, and the rest."""
        rest = Box(self.left, self.top + height, self.width, self.height - height)
        return Box(self.left, self.top, self.width, height), rest

    def split_across(self, width: float) -> tuple["Box", "Box"]:
        """Returns a strip of this width from the left, and the rest."""
        rest = Box(self.left + width, self.top, self.width - width, self.height)
        return self._replace(width=width), rest

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def card(self, width: float) -> "Box":
        return Box.around(*self.center, width, width * ASPECT)


class Anchor(NamedTuple):
    """The position of a seat's avatar, which shows that they are speaking."""

    seat: int
    box: Box


class Viewport(NamedTuple):
    """The space that the felt and the dock share."""

    width: float
    height: float

    @property
    def is_landscape(self) -> bool:
        """Whether this is a phone on its side, where the dock goes beside the felt."""
        return self.height < 480 and self.width >= 560

    @property
    def scale(self) -> float:
        """How much larger than on a phone things are drawn."""
        return max(1, min(self.width // 31 / 20, self.height // 27 / 20, _MAX_SCALE))

    @property
    def button_width(self) -> float:
        return min(190 * self.scale, self.dock_width / 2 - 12)

    @property
    def card_width(self) -> float:
        return (58 if self.is_landscape else 68) * self.scale

    @property
    def widest_card(self) -> float:
        return (88 if self.scale > 1 else 104) * self.scale

    @property
    def dock_width(self) -> float:
        if self.is_landscape:
            return min(self.width * 0.465, 420)
        return min(self.width, 760 * self.scale)

    def divide(self, dock_height: float) -> tuple[Box, Box]:
        """Returns the boxes of the felt and the dock."""
        if self.is_landscape:
            edge, top = self.width - self.dock_width, max(0, (self.height - dock_height) / 2)
            dock = Box(edge, top, self.dock_width, min(dock_height, self.height))
            return Box(0, 0, edge, self.height), dock
        height = self.height - _PAD
        whole = Box.around(
            self.width / 2, height / 2, self.dock_width, min(height, 800 * self.scale)
        )
        return whole.split(whole.height - dock_height)


@dataclass(frozen=True)
class Fan:
    """A hand in overlapping rows, where at least `strip` of each card's width is visible."""

    width: float
    card_width: float
    strip: float = TOUCH

    @classmethod
    @lru_cache
    def fitting(cls, width: float, height: float, count: int, widest: float) -> "Fan":
        """Returns the largest cards that are easy to tap, or else cards that show only corners."""
        sizes = range(int(widest), _SMALLEST_CARD - 1, -2)
        roomy = (cls(width, size) for size in sizes if size >= 0.75 * widest)
        tight = [cls(width, size, max(_NARROWEST_STRIP, size * 0.38)) for size in sizes]
        return next((fan for fan in chain(roomy, tight) if fan.height(count) <= height), tight[-1])

    def height(self, count: int) -> float:
        return self.card_width * ASPECT + (self._rows(count) - 1) * self._row_step

    def boxes(self, area: Box, count: int) -> list[Box]:
        per_row = max(1, math.ceil(count / self._rows(count)))
        height = self.card_width * ASPECT
        top = area.center[1] - self.height(count) / 2
        return [
            Box(x - self.card_width / 2, top + row * self._row_step, self.card_width, height)
            for row, start in enumerate(range(0, count, per_row))
            for x in spread(area.center[0], min(per_row, count - start), self._step(per_row))
        ]

    @property
    def _row_step(self) -> float:
        return max(self.strip, self.card_width * 0.66)

    def _step(self, per_row: int) -> float:
        return min(self.card_width + _PAD, (self.width - self.card_width) / max(1, per_row - 1))

    def _rows(self, count: int) -> int:
        return max(1, math.ceil(count / (1 + (self.width - self.card_width) // self.strip)))


def spread(center: float, count: int, step: float) -> list[float]:
    return [center + (index - (count - 1) / 2) * step for index in range(count)]
