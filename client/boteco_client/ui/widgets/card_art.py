"""The pack, drawn as SVG on a 100 by 140 card. Ranks are strokes too, so no font is needed.

Each card has three drawings, and `size_for` chooses one by the card's width on screen.
"""

from enum import Enum, auto
from functools import cache, lru_cache

from boteco.games.cards import JOKER, Card, rank_of, suit_of
from boteco_client.ui.widgets.theme import (
    CARD_BACK,
    CARD_BLUE,
    CARD_GOLD,
    CARD_GREEN,
    CARD_RED,
    CARD_SKIN,
    INK,
    PAPER,
    svg,
)

ASPECT = 1.4
CORNER_ASPECT = 32 / 64


class Size(Enum):
    SMALL = auto()
    """The rank and one suit fill the card."""
    MEDIUM = auto()
    """A large index, which is all that an overlapped card shows, and one suit or a portrait."""
    LARGE = auto()
    """Pips or a figure, in a frame that keeps them apart from the indexes."""


_MEDIUM_FROM, _LARGE_FROM = 56, 88
_MANILHA_PAPER = "#ffe596"

# Each in a 20 by 20 box around the origin.
_SUITS = {
    "d": "M0-10.5Q3.5-4.5 8.3 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.3 0Q-3.5-4.5 0-10.5Z",
    "h": "M0 10C-3 5-9.6 1-9.6-4.2C-9.6-10.6-1.6-11.2 0-4.8C1.6-11.2 9.6-10.6 9.6-4.2"
    "C9.6 1 3 5 0 10Z",
    "s": "M0-10.5C3-5.5 9.3-2.5 9.3 2.4C9.3 7.6 2.8 8.2 .9 4Q1.2 8 3.6 10H-3.6Q-1.2 8-.9 4"
    "C-2.8 8.2-9.3 7.6-9.3 2.4C-9.3-2.5-3-5.5 0-10.5Z",
    "c": "M-2.6-1.7A4.7 4.7 0 1 1 2.6-1.7A4.7 4.7 0 1 1 .9 3.8Q1.2 8 3.6 10H-3.6Q-1.2 8-.9 3.8"
    "A4.7 4.7 0 1 1-2.6-1.7Z",
}
_SUIT_COLORS = {
    False: {"d": CARD_RED, "h": CARD_RED, "s": INK, "c": INK},
    True: {"d": CARD_BLUE, "h": CARD_RED, "s": INK, "c": CARD_GREEN},
}

# Each in a 16 by 24 box.
_RANKS = {
    "A": "M0 24L8 0L16 24M3 17H13",
    "2": "M1 6C1-2 15-2 15 6.5C15 12 1 17 1 24H15.5",
    "3": "M2 0H14.5L7 9.5C18 8.5 18 24 7.5 24Q3 24 1 20.5",
    "4": "M12 24V0L0 17H16.5",
    "5": "M14 0H3L2 10.5C8 6.5 15.5 9.5 15.5 16C15.5 25.5 4 26 1 20.5",
    "6": "M12 0C5 2 .8 8 .8 16.8A7.2 7.2 0 0 0 15.2 16.8A7.2 7.2 0 0 0 .8 16.8",
    "7": "M.5 0H15.5C10 8 7 15 6 24",
    "8": "M8 11A6 5.5 0 0 1 8 0A6 5.5 0 0 1 8 11A7.2 6.5 0 0 0 8 24A7.2 6.5 0 0 0 8 11",
    "9": "M4 24C11 22 15.2 16 15.2 7.2A7.2 7.2 0 0 0 .8 7.2A7.2 7.2 0 0 0 15.2 7.2",
    "10": "M-.5 0V24M6.5 6A5 6 0 0 1 16.5 6V18A5 6 0 0 1 6.5 18Z",
    "J": "M13.5 0V17C13.5 26.3 2 26.3 2 18",
    "Q": "M.5 8A7.5 8 0 0 1 15.5 8V16A7.5 8 0 0 1 .5 16ZM9 17.5L17 26",
    "K": "M1.5 0V24M15 0L1.5 15M6.5 10L16 24",
}

# Pips as (x, y) from the centre. Those below it are upside down.
_FOUR = [(x, y) for x in (-13, 13) for y in (-44, 44)]
_SIX = [*_FOUR, (-13, 0), (13, 0)]
_EIGHT = [(x, y) for x in (-13, 13) for y in (-51, -17, 17, 51)]
_PIPS = {
    "2": [(0, -36), (0, 36)],
    "3": [(0, -42), (0, 0), (0, 42)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -22)],
    "8": [*_SIX, (0, -22), (0, 22)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -34), (0, 34)],
}
_PIP_SCALES = {"2": 1.5, "3": 1.4, "9": 0.8, "10": 0.8}
_FRAME = '<rect x="25" y="7" width="50" height="126" rx="4" fill="#f5ebd0" stroke="#b3a273"/>'

_FACE = (
    f'<path d="M41 30V39Q41 50 50 50T59 39V30Z" fill="{CARD_SKIN}"/>'
    '<path d="M44 36.5h3M53 36.5h3M50 37.5l-1 4h2" fill="none"/>'
)
_HEADS = {
    "K": f'<path d="M40 29Q34 42 39 49H61Q66 42 60 29Z" fill="{PAPER}"/>{_FACE}'
    f'<path d="M41 41Q41 55 50 59Q59 55 59 41Q55 46 50 43Q45 46 41 41Z" fill="{PAPER}"/>'
    f'<path d="M47.5 47.5h5M40 31L36 15L44 22L50 11L56 22L64 15L60 31Z" fill="{CARD_GOLD}"/>'
    '<circle cx="50" cy="25.5" r="2.2" fill="{suit}"/>',
    "Q": f'<path d="M42 26Q31 36 34 56Q42 58 50 50Q58 58 66 56Q69 36 58 26Z" fill="#5a3320"/>'
    f"{_FACE}"
    f'<path d="M47.5 45q2.5 2 5 0Z" stroke="{CARD_RED}" fill="{CARD_RED}"/>'
    f'<path d="M40.5 31L38 21Q43 26 44.5 19Q47 23 50 15Q53 23 55.5 19Q57 26 62 21'
    f'L59.5 31Q50 27 40.5 31Z" fill="{CARD_GOLD}"/>'
    '<circle cx="50" cy="14" r="2.2" fill="{suit}"/>',
    "J": f'<path d="M40 29Q35 40 37 47H63Q65 40 60 29Z" fill="{CARD_GOLD}"/>{_FACE}'
    '<path d="M47 45q3 1.5 6 0" fill="none"/>'
    f'<path d="M55 25Q58 11 73 11Q70 23 55 25Z" fill="{CARD_GOLD}"/>'
    '<path d="M39 32Q32 21 47 19Q65 18 62 30Z" fill="{suit}"/>',
}
_ROBE = (
    f'<path d="M25 70Q27 53 43 49H57Q73 53 75 70Z" fill="{CARD_BLUE}"/>'
    '<path d="M39 51L43 49H57L61 51L59 70H41Z" fill="{suit}"/>'
    f'<path d="M36 52L40 50L44 70H39ZM64 52L60 50L56 70H61Z" fill="{CARD_GOLD}"/>'
)
_JESTER = (
    f'{_FACE}<path d="M45.5 44q4.5 4 9 0" fill="none"/>'
    f'<path d="M40 33Q37 22 30 27Q34 11 47 24Q46 15 50 10Q54 15 53 24'
    f'Q66 11 70 27Q63 22 60 33Z" fill="{CARD_RED}"/>'
    f'<path d="M43 49L37 60L45 56L50 65L55 56L63 60L57 49Q50 53 43 49Z" fill="{CARD_GOLD}"/>'
    + "".join(
        f'<circle cx="{x}" cy="{y}" r="2.4" fill="{CARD_GOLD}"/>'
        for x, y in ((30, 29), (50, 10), (70, 29))
    )
)
_STAR = "M0-10L2.9-3.6L9.8-3L4.6 1.7L6.1 8.5L0 5L-6.1 8.5L-4.6 1.7L-9.8-3L-2.9-3.6Z"


def size_for(width: float) -> Size:
    if width < _MEDIUM_FROM:
        return Size.SMALL
    return Size.MEDIUM if width < _LARGE_FROM else Size.LARGE


@cache
def face(
    card: Card, size: Size = Size.MEDIUM, *, four_colors: bool = False, is_manilha: bool = False
) -> str:
    """A manilha is on gold paper, and has an M where nothing else is drawn."""
    draw, mark_at = {
        Size.SMALL: (_small_face, (78, 26, 1.25)),
        Size.MEDIUM: (_medium_face, (18, 86, 1)),
        Size.LARGE: (_large_face, (13, 63, 0.72)),
    }[size]
    drawing = draw(card, _color(card, four_colors))
    if is_manilha:
        return _card(drawing + _manilha_mark(*mark_at), _MANILHA_PAPER)
    return _card(drawing)


@cache
def back(size: Size = Size.MEDIUM) -> str:
    """Draws a card's back, with the waves of a Rio pavement. A small one has fewer, and no star."""
    rows, stroke = (range(25, 125, 30), 7) if size is Size.SMALL else (range(21, 125, 14), 3)
    waves = "".join(f"M12 {y}q9.5-11 19 0t19 0t19 0t19 0" for y in rows)
    pavement = (
        f'<rect x="6" y="6" width="88" height="128" rx="5" fill="{CARD_BACK}"/>'
        f'<path d="{waves}" fill="none" stroke="{PAPER}" stroke-width="{stroke}" '
        'stroke-opacity=".45" stroke-linecap="round"/>'
    )
    seal = (
        f'<circle cx="50" cy="70" r="17" fill="{CARD_BACK}" stroke="{CARD_GOLD}" stroke-width="3"/>'
        + _shape(_STAR, CARD_GOLD, 50, 70, 1)
    )
    return _card(pavement if size is Size.SMALL else pavement + seal)


@cache
def backs(count: int) -> str:
    """Draws an opponent's hand as a fan of at most eight cards."""
    shown = min(count, 8)
    one = (
        f'<rect x="-11" y="-44" width="22" height="31" rx="3" fill="{CARD_BACK}" '
        f'stroke="{PAPER}" stroke-width="2"/>'
    )
    turns = ((n - (shown - 1) / 2) * min(17, 70 / shown) for n in range(shown))
    fan = "".join(f'<g transform="translate(36 47) rotate({turn:.0f})">{one}</g>' for turn in turns)
    return svg(72, 46, fan)


def party(color: str) -> str:
    """Draws a party card with lines in place of its text."""
    return _card(
        f'<rect x="6" y="6" width="88" height="128" rx="5" fill="{color}"/>'
        f'<path d="M24 50H76M18 70H82M32 90H68" stroke="{PAPER}" stroke-width="8" '
        'stroke-linecap="round"/>'
    )


@lru_cache(maxsize=1024)
def corners(cards: tuple[Card, ...], *, four_colors: bool) -> str:
    each = (
        f'<g transform="translate({32 * place})"><rect x=".5" width="31" height="64" rx="4" '
        f'fill="{PAPER}"/>{_index(card, _color(card, four_colors), 16, 1.08)}</g>'
        for place, card in enumerate(cards)
    )
    return svg(32 * len(cards), 64, "".join(each))


def _small_face(card: Card, color: str) -> str:
    if card == JOKER:
        return _shape(_STAR, color, 27, 25, 2.1) + _portrait(_JESTER, CARD_RED, 57, 135, 1.44)
    return _rank(card, color, 30, 35, 2.1) + _pip(card, color, 58, 102, 3.05)


def _medium_face(card: Card, color: str) -> str:
    index = _index(card, color, 18, 1.25)
    if head := _head(card):
        return index + _portrait(head, color, 65, 132, 1.22)
    return index + _pip(card, color, 65, 101, 2.8)


def _large_face(card: Card, color: str) -> str:
    index = _index(card, color, 13, 0.82, suit_scale=0.72)
    if head := _head(card):
        return _FRAME + _both_ways(index + _portrait(head, color, 50, 70, 0.96))
    rank = rank_of(card)
    if rank == "A":
        return _both_ways(index) + _pip(card, color, 50, 70, 2.5)
    scale = _PIP_SCALES.get(rank, 0.92)
    pips = (_pip(card, color, 50 + x, 70 + y, -scale if y > 0 else scale) for x, y in _PIPS[rank])
    return _FRAME + _both_ways(index) + "".join(pips)


def _color(card: Card, four_colors: bool) -> str:
    return CARD_BLUE if card == JOKER else _SUIT_COLORS[four_colors][suit_of(card)]


def _head(card: Card) -> str | None:
    return _JESTER if card == JOKER else _HEADS.get(rank_of(card))


def _index(card: Card, color: str, x: float, scale: float, suit_scale: float = 0) -> str:
    """Draws the rank over its suit, in a column at the top of the card that is centred on `x`."""
    y = 5 + 14 * scale
    if card == JOKER:
        return _shape(_STAR, color, x, y, scale * 1.15)
    suit_scale = suit_scale or scale
    below = y + 17 * scale + 10.5 * suit_scale
    return _rank(card, color, x, y, scale) + _pip(card, color, x, below, suit_scale)


def _rank(card: Card, color: str, x: float, y: float, scale: float) -> str:
    return _stroke(_RANKS[rank_of(card)], color, _place(x - 8 * scale, y - 12 * scale, scale))


def _pip(card: Card, color: str, x: float, y: float, scale: float) -> str:
    return _shape(_SUITS[suit_of(card)], color, x, y, scale)


def _portrait(head: str, color: str, x: float, bottom: float, scale: float) -> str:
    drawing = (_ROBE + head).replace("{suit}", color)
    place = _place(x - 50 * scale, bottom - 70 * scale, scale)
    return f'<g {place} stroke="{INK}" stroke-width="1" stroke-linejoin="round">{drawing}</g>'


def _manilha_mark(x: float, y: float, scale: float) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="{14 * scale:.1f}" fill="{INK}"/>'
    return disc + _stroke("M-8 8V-8L0 3L8-8V8", _MANILHA_PAPER, _place(x, y, scale * 0.82))


def _shape(path: str, color: str, x: float, y: float, scale: float) -> str:
    return f'<path d="{path}" {_place(x, y, scale)} fill="{color}"/>'


def _stroke(path: str, color: str, place: str) -> str:
    return (
        f'<path d="{path}" {place} fill="none" stroke="{color}" stroke-width="4.2" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _place(x: float, y: float, scale: float) -> str:
    return f'transform="translate({x:.1f} {y:.1f}) scale({scale:.2f})"'


def _both_ways(half: str) -> str:
    return f"{half}<g {_place(100, 140, -1)}>{half}</g>"


def _card(drawing: str, paper: str = PAPER) -> str:
    blank = f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{paper}" stroke="#9a917f"/>'
    return svg(100, 140, blank + drawing)
