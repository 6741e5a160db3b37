"""Estimates the room that text takes, as Flet cannot measure it before it is drawn."""

import math
from unicodedata import east_asian_width

LEADING = 1.25
# Widths as a share of the type's size, from Barlow Bold. They err on the wide side.
_WIDTHS = {
    letter: width
    for letters, width in ((" ", 0.2), ("iíjl,.'", 0.28), ("frt!:", 0.39), ("mwMW", 0.88))
    for letter in letters
}
_LOWER_CASE, _OTHER, _WIDE = 0.57, 0.68, 1.25


def text_width(words: str, size: float) -> float:
    return size * sum(map(_letter_width, words))


def line_count(words: str, size: float, width: float) -> int:
    """Counts the lines that these words wrap to."""
    lines = 0
    for paragraph in words.split("\n"):
        used = math.inf
        for word in paragraph.split(" "):
            needed = text_width(word, size)
            used += needed + text_width(" ", size)
            if used > width:
                more, used = divmod(needed, width)
                lines += int(more) + 1
    return lines


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in ("W", "F"):
        return _WIDE
    return _WIDTHS.get(letter, _LOWER_CASE if letter.islower() else _OTHER)
