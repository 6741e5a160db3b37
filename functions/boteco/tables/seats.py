"""Names and colours that tell everyone at a table apart."""

import math
from dataclasses import replace

from boteco.core.text import COLORS, PALETTE, unique_name
from boteco.tables.model import Seat, Table
from boteco.tables.views import Spectator

# The palette's colours are twice this far apart, so one seat rules out only one of them.
MIN_COLOR_DISTANCE = 20


def add_seat(table: Table, seat: Seat) -> Table:
    """Adds a last seat, with a name and a colour that nobody else has."""
    color = next(
        color
        for color in filter(None, [seat.color, *PALETTE])
        if all(color_distance(color, other.color) >= MIN_COLOR_DISTANCE for other in table.seats)
    )
    seat = replace(seat, name=free_name(table, seat.name), color=color)
    return replace(table, seats=(*table.seats, seat))


def seat_spectator(table: Table, who: Spectator) -> Table:
    seat = Seat(uid=who.uid, name=who.name, color=who.color, avatar=who.avatar)
    return add_seat(table.without_spectator(who.uid), seat)


def free_name(table: Table, wish: str) -> str:
    names = [seat.name for seat in table.seats] + [each.name for each in table.spectators]
    return unique_name(names, wish)


def color_distance(one: str, other: str) -> float:
    """Returns the distance between two colours in RGB."""
    return math.dist(*(bytes.fromhex(COLORS.get(color, color)[1:]) for color in (one, other)))
