"""Names and colours that tell everyone at a table apart."""

import math
from collections.abc import Iterable
from itertools import chain, count

from boteco.core.text import COLORS, MAX_NAME, visible_part
from boteco.tables.model import Table

# With the named ones, enough for the largest party.
_MORE_COLORS = (
    "#c8f08a", "#d9b48f", "#9fa8c9", "#f5f0e1", "#e070e0", "#b5e6ff",
    "#b8b83c", "#3cb4a0", "#d98a96", "#8a80ff", "#3cc8ff", "#a0b496",
)  # fmt: skip
PALETTE = (*COLORS, *_MORE_COLORS)
# As a distance in RGB. The palette's are twice as far apart, so a seat rules out only one.
ALIKE = 20
# Cyrillic and Greek letters that are drawn as Latin ones are.
_TO_LATIN = str.maketrans(
    "АВСЕНІЈКМОРЅТХУасеһіјорԛѕԝху" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαινορυ",
    "ABCEHIJKMOPSTXYacehijopqswxy" + "ABEZHIKMNOPTYXaivopu",
)
_TO_ONE_SHAPE = str.maketrans("I|0", "llO")


def free_name(table: Table, wish: str) -> str:
    return unlike(_names_at(table), wish)


def is_free(table: Table, name: str) -> bool:
    return free_name(table, name) == name


def unlike(names: Iterable[str], wish: str) -> str:
    """Numbered, if it reads as one of these."""
    taken, suffixes = set().union(*map(_readings, names)), (f" {n}" for n in count(2))
    numbered = (wish[: MAX_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(name for name in chain([wish], numbered) if taken.isdisjoint(_readings(name)))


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


def _readings(name: str) -> set[tuple[str, str]]:
    """Returns what a glance could take the name for, by its letters or by their shapes."""
    visible = visible_part(name)
    latin = visible.translate(_TO_LATIN)
    return {
        ("letters", visible.casefold()),
        ("letters", latin.casefold()),
        ("shapes", latin.translate(_TO_ONE_SHAPE)),
    }
