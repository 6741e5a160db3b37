"""What is counted and marked at the table, drawn as SVG: caps, tricks, the lead and a tie."""

import math
from functools import cache
from itertools import pairwise

from boteco_client.ui.widgets import theme

MOST_CAPS, MOST_SLOTS = 6, 7
"""More would overlap, and could not be counted."""
_LINE = 104
_CRIMPS = [(9.5 if n % 2 else 7.8, n * math.pi / 12) for n in range(24)]
_CORNERS = [(r * math.cos(turn), r * math.sin(turn)) for r, turn in _CRIMPS]
_EDGE = "".join(f"l{x - a:.2f} {y - b:.2f}" for (a, b), (x, y) in pairwise(_CORNERS))
# Each is drawn from its centre, by relative moves, so that a row of them can be one path.
_CAP, _SEAL = f"m7.8 0{_EDGE}z", "m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0z"
_CROSS = "m-5-5l10 10m0-10l-10 10"
_SLOT = "m-4-9h8q2 0 2 2v14q0 2-2 2h-8q-2 0-2-2v-14q0-2 2-2z"
_ZERO = "m-5 0a5 8 0 0 0 10 0a5 8 0 0 0-10 0z"

Places = list[tuple[float, float]]


def _path(shape: str, places: Places, fill: str, rim: str = "none", width: float = 0) -> str:
    """Draws all the shapes as one path, as Flutter draws every path at every frame."""
    outline = "".join(f"M{x:.1f} {y}{shape}" for x, y in places)
    paint = f'fill="{fill}" stroke="{rim}" stroke-width="{width}"'
    return f'<path d="{outline}" {paint}/>' if places else ""


def _caps_at(places: Places) -> str:
    return _path(_CAP, places, theme.ACCENT) + _path(_SEAL, places, theme.CARD_RED)


def _badge(fill: str, sign: str) -> str:
    disc = f'<circle cx="12" cy="12" r="11" fill="{fill}" stroke="{theme.NIGHT}" stroke-width="2"/>'
    return theme.svg(24, 24, f'{disc}<path d="{sign}" fill="{theme.NIGHT}"/>')


CAP = theme.svg(20, 20, _caps_at([(10, 10)]))
CROWN = _badge(theme.ACCENT, "M6 17L4.5 8L9 11.5L12 5.5L15 11.5L19.5 8L18 17Z")
EQUALS = _badge(theme.CHALK, "M6 8H18V11H6ZM6 13H18V16H6Z")


@cache
def caps(lives: int, just_lost: int) -> str:
    places = _in_line(lives + just_lost, 20, 10)
    crosses = _path(_CROSS, places[lives:], "none", theme.DEALER_RED, 3)
    return theme.svg(_LINE, 20, _caps_at(places[:lives]) + crosses) if places else theme.BLANK


@cache
def slots(bid: int, tricks: int) -> str:
    """Draws an outline for each trick bid, filled once it is taken, and red for extra tricks."""
    due = max(1, bid)  # A bid of zero is drawn as a 0.
    places, made = _in_line(due + max(0, tricks - bid), 18, 11), min(bid, tricks)
    shapes = [
        _path(_SLOT, places[:made], theme.MADE, theme.MADE, 2),
        _path(_SLOT if bid else _ZERO, places[made:due], "none", theme.CHALK, 2 if bid else 3),
        _path(_SLOT, places[due:], theme.DEALER_RED, theme.DEALER_RED, 2),
    ]
    return theme.svg(_LINE, 22, "".join(shapes))


def _in_line(count: int, widest_step: float, y: float) -> Places:
    step = min(widest_step, (_LINE - 20) / max(1, count - 1))
    first = (_LINE - step * (count - 1)) / 2
    return [(first + n * step, y) for n in range(count)]
