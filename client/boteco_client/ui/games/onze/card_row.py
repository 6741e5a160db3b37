"""A row of cards of any height: whole cards that overlap, or only corners where it is low."""

import flet as ft

from boteco.games.cards import Cards
from boteco_client.ui.widgets.card_art import ASPECT, CORNER_ASPECT
from boteco_client.ui.widgets.cards import card_image, card_strip

_LOWEST_WHOLE_CARD = 79
"""A lower card has no suit in its corner, and so cannot be overlapped."""
_VISIBLE_SHARE = 0.44


def row_width(count: int, height: float) -> float:
    if height < _LOWEST_WHOLE_CARD:
        return count * height * CORNER_ASPECT
    return (1 + (count - 1) * _VISIBLE_SHARE) * height / ASPECT


def card_row(cards: Cards, height: float) -> ft.Control:
    if height < _LOWEST_WHOLE_CARD:
        return card_strip(cards, height)
    width = height / ASPECT
    images: list[ft.Control] = [
        ft.Container(card_image(card, width), left=place * _VISIBLE_SHARE * width, top=0)
        for place, card in enumerate(cards)
    ]
    return ft.Stack(images, width=row_width(len(cards), height), height=height)
