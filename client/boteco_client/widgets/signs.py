"""The front of the bar: its awning, and an emblem for each game."""

import math
from functools import lru_cache

import flet as ft

from boteco_client.widgets import theme

_STRIPE = 30
_AWNING_HEIGHT = 46
_EMBLEM = (96, 72)


def awning(width: float) -> ft.Control:
    stripes = math.ceil(width / _STRIPE / 2) * 2 + 1
    return ft.Image(
        _awning(stripes),
        width=width,
        height=_AWNING_HEIGHT,
        fit=ft.BoxFit.FILL,
        exclude_from_semantics=True,
    )


def emblem(cards: tuple[str, ...]) -> ft.Control:
    """Three cards from `card_art`, fanned."""
    return ft.Image(_fan(cards), width=_EMBLEM[0], height=_EMBLEM[1], exclude_from_semantics=True)


@lru_cache(maxsize=32)
def _awning(stripes: int) -> str:
    def stripe(n: int, top: int, fill: str) -> str:
        scallop = f"M{n * _STRIPE} {top}v26a15 13 0 0 0 {_STRIPE} 0v-26Z"
        return f'<path d="{scallop}" fill="{fill}"/>'

    shadow = "".join(stripe(n, 6, "#000") for n in range(stripes))
    canvas = "".join(stripe(n, 0, (theme.CARD_BACK, theme.CHALK)[n % 2]) for n in range(stripes))
    width = stripes * _STRIPE
    return theme.svg(
        width,
        _AWNING_HEIGHT,
        f'<g opacity=".4">{shadow}</g>{canvas}<rect width="{width}" height="17" opacity=".22"/>',
    )


def _fan(cards: tuple[str, ...]) -> str:
    drawings = (card.partition(">")[2].removesuffix("</svg>") for card in cards)
    turned = (
        f'<g transform="translate(116 214) rotate({angle}) translate(-50 -204)">{drawing}</g>'
        for angle, drawing in zip((-19, 0, 19), drawings, strict=True)
    )
    return theme.svg(232, 174, "".join(turned))
