"""The home screen's awning, and the pictures for each game's emblem and lessons."""

import math
from functools import lru_cache
from itertools import cycle

import flet as ft

from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.images import svg_image

_STRIPE = 30
_AWNING_HEIGHT = 46
_EMBLEM = (96, 72)


def awning(width: float) -> ft.Control:
    stripes = math.ceil(width / _STRIPE / 2) * 2 + 1
    return svg_image(striped(stripes), width, _AWNING_HEIGHT, stretched=True)


def emblem(cards: tuple[str, ...]) -> ft.Control:
    return svg_image(fan(cards), *_EMBLEM)


@lru_cache(maxsize=32)
def in_a_row(cards: tuple[str, ...], lit: tuple[int, ...]) -> str:
    """Up to five cards from `card_art`, with those at the `lit` places raised."""

    def placed(place: int, card: str) -> str:
        left, top = 275 - 55 * len(cards) + 110 * place + 5, 6 if place in lit else 22
        rim = f'<rect x="-5" y="-5" width="110" height="150" rx="12" fill="{theme.ACCENT}"/>'
        shapes = rim + _drawing(card) if place in lit else _drawing(card)
        return f'<g transform="translate({left} {top})">{shapes}</g>'

    return theme.svg(550, 166, "".join(placed(*each) for each in enumerate(cards)))


@lru_cache(maxsize=32)
def striped(stripes: int) -> str:
    def stripe(n: int, top: int, fill: str) -> str:
        scallop = f"M{n * _STRIPE} {top}v26a15 13 0 0 0 {_STRIPE} 0v-26Z"
        return f'<path d="{scallop}" fill="{fill}"/>'

    shadow = "".join(stripe(n, 6, "#000") for n in range(stripes))
    fills = cycle((theme.CARD_BACK, theme.CHALK))
    canvas = "".join(stripe(n, 0, next(fills)) for n in range(stripes))
    width = stripes * _STRIPE
    return theme.svg(
        width,
        _AWNING_HEIGHT,
        f'<g opacity=".4">{shadow}</g>{canvas}<rect width="{width}" height="17" opacity=".22"/>',
    )


def fan(cards: tuple[str, ...]) -> str:
    drawings = map(_drawing, cards)
    turned = (
        f'<g transform="translate(116 214) rotate({angle}) translate(-50 -204)">{drawing}</g>'
        for angle, drawing in zip((-19, 0, 19), drawings, strict=True)
    )
    return theme.svg(232, 174, "".join(turned))


def _drawing(card: str) -> str:
    return card.partition(">")[2].removesuffix("</svg>")
