"""The roles and rules in force: as many as fit beside the card, or a list of them all."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

import flet as ft

from boteco.games.roti.spans import Span
from boteco.games.roti.views import DrawnCard, Public
from boteco_client.locales import Translator
from boteco_client.state.action import Handler
from boteco_client.ui.games.roti.card import as_drawn, color_of, spoken, styled
from boteco_client.ui.games.roti.measuring import LEADING, line_count
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.text import semantics, text

_SMALLEST, _LARGEST_ON_A_SHARED_SCREEN = 14, 24
_PAD, _GAP = 6, 4
_HEAD_HEIGHT = 22


class InForce:
    """The newest comes first."""

    def __init__(self, t: Translator, public: Public, scale: float) -> None:
        self._t, self._public, self._scale = t, public, scale
        self._cards = public.in_force[::-1]

    def height_in(self, room: Box) -> float:
        """Returns the height of a `board` that has all the rules that fit in this room."""
        size, fitting = self._fit(room)
        heights = (self._height(card, size, room.width) for card in self._cards[:fitting])
        return max(theme.TOUCH, self._frame_height + sum(heights))

    def board(self, box: Box, open_list: Handler | None) -> ft.Control:
        """Shows whole rules only, and counts those that it has no room for."""
        t, count = self._t, len(self._cards)
        size, fitting = self._fit(box, _SMALLEST if open_list else _LARGEST_ON_A_SHARED_SCREEN)
        left_out = count - fitting
        more = t("roti.more_in_force", count=left_out) if left_out else ""
        lines = [self._line(card, size, box.width) for card in self._cards[:fitting]]
        board = self._slate(box, column(self._head(more, opens=bool(open_list)), *lines, gap=_GAP))
        if open_list is None:
            return board
        return pressable(board, t("roti.see_in_force", count=count), open_list, subject="in force")

    def whole_list(self, box: Box) -> ft.Control:
        lines = [self._line(card, theme.BODY * self._scale**0.5) for card in self._cards]
        if lapsed := self._public.lapsed:
            lines.append(text(self._t("roti.lapsed", count=lapsed), color=theme.CHALK_DIM))
        scrolling = ft.Column([column(*lines, gap=_GAP)], scroll=ft.ScrollMode.ALWAYS, expand=True)
        return self._slate(box, ft.Column([self._head(), scrolling], spacing=_GAP))

    @property
    def _frame_height(self) -> float:
        return 2 * _PAD + _HEAD_HEIGHT * self._scale

    def _fit(self, box: Box, largest: int = _SMALLEST) -> tuple[int, int]:
        """Returns the largest type in which all fit, or else the smallest, and how many fit."""
        room, smallest = box.height - self._frame_height, int(_SMALLEST * self._scale**0.3)
        for size in range(int(largest * self._scale), smallest - 1, -1):
            bottoms = accumulate(self._height(card, size, box.width) for card in self._cards)
            fitting = sum(1 for _ in takewhile(lambda bottom: bottom <= room + 0.5, bottoms))
            if fitting == len(self._cards):
                break
        return size, fitting

    def _head(self, more: str = "", *, opens: bool = False) -> ft.Control:
        size, words = _SMALLEST * self._scale, self._t("roti.in_force", count=len(self._cards))
        parts: list[ft.Control] = [text(words, size, bold=True, lines=1, expand=True)]
        if more:
            parts.append(text(more, size, theme.ACCENT, bold=True, lines=1))
        if opens:
            parts.append(ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.ACCENT, size=size * 1.4))
        return ft.Container(row(*parts, gap=2), height=_HEAD_HEIGHT * self._scale)

    def _slate(self, box: Box, content: ft.Control) -> ft.Control:
        return ft.Container(
            content,
            width=box.width,
            height=box.height,
            padding=_PAD,
            alignment=ft.Alignment.TOP_CENTER,
            bgcolor=theme.SLATE,
            border_radius=theme.RADIUS,
            shadow=theme.RIMMED,
        )

    def _line(self, card: DrawnCard, size: float, width: float | None = None) -> ft.Control:
        """With the board's `width`, it takes no more lines than were allowed for."""
        t, spans, color = self._t, self._spans(card), color_of(card.type)
        alcohol_free = self._public.alcohol_free
        words = styled(t, spans, size, theme.text_color_on(color), alcohol_free=alcohol_free)
        if width:
            words.max_lines = self._line_count(card, size, width)
            words.overflow = ft.TextOverflow.ELLIPSIS
        padding = ft.Padding.symmetric(vertical=size / 6, horizontal=size / 2)
        line = ft.Container(words, bgcolor=color, padding=padding, border_radius=6)
        return semantics(spoken(t, spans, alcohol_free=alcohol_free), line)

    def _height(self, card: DrawnCard, size: float, width: float) -> float:
        return self._line_count(card, size, width) * math.ceil(size * LEADING) + size / 3 + _GAP

    def _line_count(self, card: DrawnCard, size: float, width: float) -> int:
        words = as_drawn(self._t, self._spans(card), alcohol_free=self._public.alcohol_free)
        return line_count(words, size, width - 2 * _PAD - size)

    def _spans(self, card: DrawnCard) -> Sequence[Span]:
        """A role starts with its holder, unless its own text does."""
        first = card.spans[0] if card.spans else Span()
        if card.type == "role" and first.text == card.name:
            return replace(first, bold=True), *card.spans[1:]
        holder = card.name if card.type == "role" else self._t("roti.type.regle")
        return Span(self._t("roti.held_by", name=holder), bold=True), *card.spans
