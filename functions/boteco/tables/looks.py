"""Names and colours that tell everyone at a table apart."""

import math

from boteco.core.text import (
    COLORS,
    unique_name,
)
from boteco.tables.model import Table

# With the named ones, enough for the largest party.
_MORE_COLORS = (
    "#c8f08a", "#d9b48f", "#9fa8c9", "#f5f0e1", "#e070e0", "#b5e6ff",
    "#b8b83c", "#3cb4a0", "#d98a96", "#8a80ff", "#3cc8ff", "#a0b496",
)  # fmt: skip
PALETTE = (*COLORS, *_MORE_COLORS)
# As a distance in RGB. The palette's are twice as far apart, so a seat rules out only one.
ALIKE = 20


def free_name(table: Table, wish: str) -> str:
    return unique_name(_names_at(table), wish)


def is_free(table: Table, name: str) -> bool:
    return free_name(table, name) == name


def free_color(table: Table, wish: str) -> str:
    return next(
        color
        for color in filter(None, [wish, *PALETTE])
        if all(distance(color, seat.color) >= ALIKE for seat in table.seats)
    )


def distance(one: str, other: str) -> float:
    return math.dist(*(bytes.fromhex(COLORS.get(color, color)[1:]) for color in (one, other)))


def _names_at(table: Table) -> list[str]:
    return [seat.name for seat in table.seats] + [each.name for each in table.spectators]
