"""What is counted and marked at the table, drawn as SVG: caps, tricks, the lead and a tie."""

import math
from functools import cache

from boteco_client.widgets import theme

MOST_CAPS, MOST_SLOTS = 6, 7
"""More would overlap, and could not be counted."""
_LINE = 104
_CRIMPS = ((9.5 if n % 2 else 7.8, n * math.pi / 12) for n in range(24))
_EDGE = " ".join(f"{r * math.cos(a):.1f},{r * math.sin(a):.1f}" for r, a in _CRIMPS)
_CAP = (
    f'<polygon points="{_EDGE}" fill="{theme.ACCENT}" stroke="{theme.SLATE}" stroke-width=".6"/>'
    f'<circle r="5" fill="{theme.CARD_RED}"/>'
)
_LOST = f'<path d="M-5-5L5 5M5-5L-5 5" stroke="{theme.DEALER_RED}" stroke-width="3"/>'


def _badge(fill: str, sign: str) -> str:
    disc = f'<circle cx="12" cy="12" r="11" fill="{fill}" stroke="{theme.NIGHT}" stroke-width="2"/>'
    return theme.svg(24, 24, f'{disc}<path d="{sign}" fill="{theme.NIGHT}"/>')


CAP = theme.svg(20, 20, f'<g transform="translate(10 10)">{_CAP}</g>')
CROWN = _badge(theme.ACCENT, "M6 17L4.5 8L9 11.5L12 5.5L15 11.5L19.5 8L18 17Z")
EQUALS = _badge(theme.CHALK, "M6 8H18V11H6ZM6 13H18V16H6Z")


@cache
def caps(lives: int, just_lost: int) -> str:
    return _in_line([_CAP] * lives + [_LOST] * just_lost, 20, 20)


@cache
def slots(bid: int, tricks: int) -> str:
    """An outline for each trick bid, filled once it is taken, and red for one too many."""

    def slot(fill: str, rim: str) -> str:
        shape = 'x="-6" y="-9" width="12" height="18" rx="2" stroke-width="2"'
        return f'<rect {shape} fill="{fill}" stroke="{rim}"/>'

    zero = f'<ellipse rx="5" ry="8" fill="none" stroke="{theme.CHALK}" stroke-width="3"/>'
    made = [slot(theme.MADE, theme.MADE)] * min(bid, tricks)
    wanted = [slot("none", theme.CHALK)] * (bid - tricks)
    extra = [slot(theme.DEALER_RED, theme.DEALER_RED)] * (tricks - bid)
    return _in_line([zero] * (not bid) + made + wanted + extra, 18, 22)


def _in_line(things: list[str], widest_step: float, height: int) -> str:
    if not things:
        return theme.BLANK
    step = min(widest_step, (_LINE - 20) / max(1, len(things) - 1))
    first = (_LINE - step * (len(things) - 1)) / 2
    placed = (
        f'<g transform="translate({first + n * step:.1f} {height / 2})">{thing}</g>'
        for n, thing in enumerate(things)
    )
    return theme.svg(_LINE, height, "".join(placed))
