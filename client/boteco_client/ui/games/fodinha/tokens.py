"""What is counted and marked at the table, drawn as SVG: a life, the lead and a tie."""

import math

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import Size, size_for
from boteco_client.ui.widgets.geometry import Box

_CRIMPS = [(9.4 if n % 2 else 7.8, n * math.pi / 12) for n in range(24)]
_EDGE = "L".join(f"{10 + r * math.cos(a):.1f} {10 + r * math.sin(a):.1f}" for r, a in _CRIMPS)


def _badge(fill: str, sign: str) -> str:
    disc = f'<circle cx="12" cy="12" r="11" fill="{fill}" stroke="{theme.NIGHT}" stroke-width="2"/>'
    return theme.svg(24, 24, f'{disc}<path d="{sign}" fill="{theme.NIGHT}"/>')


CAP = theme.svg(
    20,
    20,
    f'<path d="M{_EDGE}Z" fill="{theme.ACCENT}" stroke="{theme.NIGHT}"/>'
    f'<circle cx="10" cy="10" r="5" fill="{theme.CARD_RED}"/>',
)
CROWN = _badge(theme.ACCENT, "M6 17L4.5 8L9 11.5L12 5.5L15 11.5L19.5 8L18 17Z")
EQUALS = _badge(theme.CHALK, "M6 8H18V11H6ZM6 13H18V16H6Z")


def corner_of(card: Box) -> Box:
    """Returns the place of a card's crown or tie sign, in a corner that its face leaves empty."""
    # It barely overhangs, or it could be taken for the next card's.
    if size_for(card.width) is Size.SMALL:
        size = 0.46 * card.width
        return Box(card.left - 3, card.bottom - size + 3, size, size)
    size = max(24, 0.3 * card.width)
    return Box(card.right - 0.75 * size, card.top - 0.15 * size, size, size)
