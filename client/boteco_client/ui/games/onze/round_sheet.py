"""The end of a round: the cards that each player was caught with, and what they cost."""

import math
from collections import Counter
from typing import NamedTuple

import flet as ft

from boteco.core.models import Json
from boteco.games.cards import Cards
from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.views import Public
from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.ui.games.onze.actions import OnzeScene
from boteco_client.ui.games.onze.card_row import card_row, row_width
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import CORNER_ASPECT
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.players import absences, avatar
from boteco_client.ui.widgets.text import fitted_text, semantics, text

_FACE, _FIGURES, _NAME_HEIGHT, _GAP = 30, 76, 17, 6
_LOWEST_CARD, _TALLEST_CARD = 22, 80
_PAGE_WIDTH, _PAGE_ROW = 258, 47
"""The room that one hand has on a page of the narrowest phone."""
_FEW_PLAYERS = 4


class _Caught(NamedTuple):
    seat: SeatView
    cards: Cards
    points: int | None
    """None for someone who came after the round."""
    total: int | None = None


def round_title(t: Translator, public: Public) -> str:
    return t("onze.round", round=public.round + (public.phase == "deal"), rounds=len(CONTRACTS))


def contract_parts(t: Translator, public: Public) -> tuple[str, ...]:
    kinds = Counter(public.contract).items()
    return tuple(t(f"onze.{kind}s", count=count) for kind, count in kinds)


def how_it_ended(scene: OnzeScene, public: Public) -> str:
    t, number = scene.t, len(public.sheet)
    if public.went_out is None:
        return t("onze.stock_ran_out", round=number)
    return t("onze.went_out", name=scene.names[public.went_out], round=number)


def round_sheet(scene: OnzeScene, public: Public, box: Box) -> ft.Control:
    """Fills the table. `public` is the view at the round's end, which the game may have left."""
    t, points = scene.t, public.sheet[-1].points
    hands = [each.cards for each in public.caught] or [()] * len(points)
    caught = tuple(map(_Caught, scene.seats, hands, points, public.scores))
    coming = f"{round_title(t, public)} · {' + '.join(contract_parts(t, public))}"
    foot = coming if public.phase == "deal" else ""
    return _round_sheet(t, box, scene.viewport.scale, how_it_ended(scene, public), caught, foot)


def caught_hands(scene: OnzeScene, scored: Json) -> list[ft.Control]:
    """Shows the hands of a `scored` event on a page. One from an earlier release has none."""
    hands = [tuple(each["cards"]) for each in scored.get("caught", ())]
    caught = tuple(map(_Caught, scene.seats, hands, scored["points"]))
    return [_caught_hands(scene.t, caught)] if any(hands) else []


@memoized
def _caught_hands(t: Translator, caught: tuple[_Caught, ...]) -> ft.Control:
    title = text(t("onze.caught_with"), theme.SMALL + 1, theme.ACCENT, bold=True)
    size = _card_height(caught, _PAGE_WIDTH, _PAGE_ROW, 1)
    board = chalkboard(title, *(_hand(t, each, _PAGE_WIDTH, size, 1) for each in caught))
    board.key = "caught"
    return board


@memoized
def _round_sheet(
    t: Translator, box: Box, scale: float, title: str, caught: tuple[_Caught, ...], foot: str
) -> ft.Control:
    line, gap, padding, between = (scale * each for each in (20, 2, 8, 20))
    inner = min(box.width - 2 * padding - 16, (540 if len(caught) <= _FEW_PLAYERS else 900) * scale)

    def arranged(columns: int) -> tuple[int, int, float]:
        """Returns the cards' height, the hands in a column, and its width."""
        rows, width = math.ceil(len(caught) / columns), (inner + between) / columns - between
        height = (box.height - 2 * line - 18 * scale) / rows - gap
        return _card_height(caught, width, height, scale), rows, width

    card_height, rows, width = max(map(arranged, (1, 2) if inner > 560 * scale else (1,)))
    hands = [_hand(t, each, width, card_height, scale) for each in caught]
    lists = (column(*hands[n : n + rows], gap=gap, expand=True) for n in range(0, len(hands), rows))
    body = row(*lists, gap=between)
    body.vertical_alignment = ft.CrossAxisAlignment.START
    size = 15 * scale
    board = chalkboard(
        column(
            fitted_text(title, inner, line, theme.ACCENT, largest=size, bold=True, centered=True),
            body,
            fitted_text(foot, inner, line, theme.CHALK_DIM, largest=size - 2, centered=True),
            gap=gap,
        )
    )
    board.padding = ft.Padding.symmetric(horizontal=padding, vertical=0)
    board.width = inner + 2 * padding + 10
    if card_height > _LOWEST_CARD:
        return positioned("sheet", box, board)
    return positioned("sheet", box, ft.Column([board], scroll=ft.ScrollMode.AUTO))


def _room_for_cards(width: float, scale: float) -> float:
    return width - (_FACE + _FIGURES + 2 * _GAP) * scale


def _card_height(caught: tuple[_Caught, ...], width: float, height: float, scale: float) -> int:
    """Returns the largest at which the longest hand fits a row of this size, or else the least."""
    longest, room = max(len(each.cards) for each in caught), _room_for_cards(width, scale)
    sizes = range(int(min(height - _NAME_HEIGHT * scale, _TALLEST_CARD * scale)), _LOWEST_CARD, -1)
    return next((size for size in sizes if row_width(longest, size) <= room), _LOWEST_CARD)


def _hand(t: Translator, caught: _Caught, width: float, size: int, scale: float) -> ft.Control:
    seat, cards, room = caught.seat, caught.cards, _room_for_cards(width, scale)
    most = max(1, len(cards) if size > _LOWEST_CARD else int(room / (size * CORNER_ASPECT)))
    lines = (row(card_row(cards[n : n + most], size)) for n in range(0, len(cards), most))
    name = ", ".join([seat.name, *absences(t, seat)])
    cost = "" if caught.points is None else f"+{t('table.points', count=caught.points)}"
    total = "" if caught.total is None else t("onze.total", count=caught.total)
    figures = column(
        text(cost, 14 * scale, theme.ACCENT, bold=True, lines=1, centered=True),
        text(total, 12.5 * scale, lines=1, centered=True),
        gap=0,
    )
    figures.width = _FIGURES * scale
    shown = row(
        avatar(seat, _FACE * scale),
        column(text(name, 13 * scale, bold=True, lines=1), *lines, gap=0, expand=True),
        figures,
        gap=_GAP * scale,
    )
    return semantics(", ".join(filter(None, [name, cost, total, t.cards(cards)])), shown)
