"""Avatars, drawn as SVG on 100 by 100: animals for people, and human characters for bots."""

from functools import lru_cache

from boteco.core.text import PALETTE
from boteco.tables.views import SeatView
from boteco_client.state.table.speech import bot_character
from boteco_client.ui.widgets.theme import CARD_GOLD, CARD_RED, INK, PAPER, player_color, svg


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _line(path: str, color: str = INK, width: float = 3.5) -> str:
    stroke = f'stroke="{color}" stroke-width="{width}" stroke-linecap="round"'
    return f'<path d="{path}" fill="none" {stroke}/>'


def _oval(x: float, y: float, across: float, down: float, fill: str) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{fill}"/>'


def _two_dots(apart: float, y: float, radius: float, fill: str = INK) -> str:
    return "".join(_oval(50 + x, y, radius, radius, fill) for x in (-apart, apart))


def _mirrored(half: str) -> str:
    return f'{half}<g transform="matrix(-1 0 0 1 100 0)">{half}</g>'


ANIMALS = {
    "capybara": _two_dots(22, 24, 8, "#5e3a1e")
    + _shape("M25 40Q25 20 50 20T75 40L79 68Q79 88 50 88T21 68Z", "#96632f")
    + _oval(50, 69, 20, 16, "#5e3a1e")
    + _two_dots(8, 63, 3)
    + _line("M50 68v8M43 78q7 3 14 0M30 44h10M60 44h10"),
    "toucan": _shape("M14 62Q10 20 42 18Q58 18 60 34L56 92Q26 92 14 62Z", INK)
    + _shape("M31 40Q34 26 52 30L56 84Q30 80 31 40Z", PAPER)
    + _shape("M50 27Q92 22 97 62Q76 52 52 56Z", "#f2711c")
    + _shape("M84 36Q95 44 97 62L84 57Z", INK)
    + _oval(41, 42, 7, 7, "#2f7fd6")
    + _oval(41, 42, 3.5, 3.5, INK),
    "jaguar": _two_dots(27, 25, 12, "#6b4210")
    + _oval(50, 54, 35, 32, "#e8a02b")
    + _two_dots(7, 31, 3, "#6b4210")
    + _two_dots(27, 52, 3.5, "#6b4210")
    + _two_dots(23, 66, 3, "#6b4210")
    + _two_dots(8, 70, 11, PAPER)
    + _two_dots(14, 47, 4.5)
    + _shape("M42 59H58L50 68Z", INK),
    "dog": _oval(50, 52, 28, 33, "#c9853a")
    + _mirrored(_shape("M36 20Q12 16 9 52Q20 66 28 42Z", "#7d4a1c"))
    + _oval(50, 82, 7, 10, "#ef6f7c")
    + _oval(50, 66, 17, 13, "#f6dfb9")
    + _two_dots(12, 44, 4.5)
    + _oval(50, 60, 7.5, 5.5, INK),
    "frog": _two_dots(20, 31, 16, "#2e8b3d")
    + _oval(50, 60, 39, 27, "#2e8b3d")
    + _two_dots(20, 31, 10.5, PAPER)
    + _two_dots(18, 32, 5.5)
    + _shape("M25 60Q50 68 75 60Q70 79 50 79T25 60Z", "#7a1f24"),
    "owl": _shape("M17 14L38 24H62L83 14Q92 88 50 90T17 14Z", "#6d4c36")
    + _two_dots(16, 48, 17, "#f1e2c6")
    + _two_dots(16, 48, 10, CARD_GOLD)
    + _two_dots(16, 48, 6)
    + _shape("M43 59H57L50 75Z", "#f2711c"),
    "monkey": _oval(50, 52, 38, 38, "#b8480f")
    + _two_dots(11, 44, 15, "#f3cfa6")
    + _oval(50, 64, 21, 17, "#f3cfa6")
    + _two_dots(11, 44, 4.5)
    + _two_dots(3.5, 56, 1.8)
    + _line("M38 66q12 10 24 0"),
    "cat": _shape("M18 12L42 27H58L82 12L85 58Q84 86 50 86T15 58Z", "#34343c")
    + _mirrored(_oval(35, 52, 9, 7, "#c8f08a") + _oval(35, 52, 2.5, 6, INK))
    + _mirrored(_line("M34 68L10 65M34 73L13 78", PAPER, 2))
    + _shape("M44 63H56L50 71Z", "#ff9ccb"),
}

_GLASSES = _mirrored(_line("M28 53a9 9 0 1 0 18 0a9 9 0 1 0-18 0h-4M46 52h4", INK, 3))
_SMILE = _line("M40 71q10 8 20 0")
_LIPS = _shape("M39 70q11 3 22 0q-3 10-11 10t-11-10Z", CARD_RED)
_MOUSTACHE = "M50 63q-15-3-21 11q13 2 21-5q8 7 21 5q-6-14-21-11Z"
# Skin, what is behind the head, and what is in front of it.
_BOT_FACES = {
    "zeca": (
        "#d9a066",
        "",
        _shape(_MOUSTACHE, INK)
        + _shape("M29 36L33 16H67L71 36H88V43H12V36Z", PAPER)
        + _shape("M30 29H70L71 36H29Z", INK),
    ),
    "dona_lu": (
        "#f3cfa6",
        _oval(50, 19, 14, 12, "#8d8d99") + _oval(50, 48, 33, 27, "#8d8d99"),
        _shape("M23 48Q24 22 50 22T77 48Q62 42 50 32Q38 42 23 48Z", "#8d8d99") + _GLASSES + _LIPS,
    ),
    "tiao": (
        "#7a4a2b",
        "",
        _shape("M23 58Q50 70 77 58Q76 92 50 92T23 58Z", "#e6e6e6") + _SMILE,
    ),
    "cida": (
        "#9a6238",
        _oval(50, 44, 40, 35, INK),
        _shape("M22 42Q50 10 78 42Q50 28 22 42Z", CARD_RED)
        + _two_dots(29, 69, 6, CARD_GOLD)
        + _LIPS,
    ),
    "bene": (
        "#e3b17e",
        "",
        _shape("M22 42Q20 16 50 16T78 36L94 43Z", "#187a3c")
        + _shape("M36 68H64Q50 86 36 68Z", PAPER),
    ),
    "nair": (
        "#f0c9a0",
        _shape("M16 80Q10 16 50 16T84 80Z", "#a3321a"),
        _shape("M23 44Q26 20 50 20T77 44Z", "#a3321a") + _LIPS,
    ),
    "juca": (
        "#c68a52",
        "",
        _shape("M22 46Q16 18 44 20L74 10Q84 26 78 46Q56 30 22 46Z", INK)
        + _shape("M24 47H76Q76 64 62 63Q53 62 50 53Q47 62 38 63Q24 64 24 47Z", INK)
        + _line("M43 74q10 3 18-4"),
    ),
    "dede": (
        "#f3cfa6",
        _two_dots(27, 46, 9, "#5a3320"),
        _GLASSES + _shape(_MOUSTACHE, "#5a3320"),
    ),
}
_ANTENNA = _line("M74 22L85 9", PAPER, 4) + _oval(87, 8, 7, 7, CARD_RED)
_COFFEE_CUP = (
    _oval(50, 50, 42, 42, INK)
    + _line("M66 48h6a8 8 0 0 1 0 16h-8M38 34q-5-6 0-13M54 34q-5-6 0-13", PAPER, 5)
    + _shape("M25 42H67V60Q67 77 46 77Q25 77 25 60Z", PAPER)
)


def animal_for(chosen: str | None, color: str) -> str:
    """Defaults to the animal that goes with the colour, which is unique at a table."""
    if chosen in ANIMALS:
        return chosen
    place = PALETTE.index(color) if color in PALETTE else sum(color.encode())
    return list(ANIMALS)[place % len(ANIMALS)]


def avatar_art(seat: SeatView) -> str:
    """The avatar has an antenna while a bot plays the seat, and is a coffee cup during a break."""
    if seat.on_break:
        return svg(100, 100, _oval(50, 50, 50, 50, player_color(seat.color)) + _COFFEE_CUP)
    who = bot_character(seat) if seat.bot else animal_for(seat.avatar, seat.color)
    return portrait(who, player_color(seat.color), is_a_bot=bool(seat.bot or seat.away))


def animal_art(avatar: str | None, color: str) -> str:
    """The avatar of a person who is not shown in a seat."""
    return portrait(animal_for(avatar, color), player_color(color))


@lru_cache(maxsize=256)
def portrait(who: str, color: str, *, is_a_bot: bool = False) -> str:
    if who in ANIMALS:
        head = ANIMALS[who]
    else:
        skin, behind, in_front = _BOT_FACES[who]
        head = behind + _oval(50, 56, 27, 32, skin) + _two_dots(12, 53, 3.5) + in_front
    return svg(100, 100, _oval(50, 50, 50, 50, color) + (_ANTENNA if is_a_bot else "") + head)
