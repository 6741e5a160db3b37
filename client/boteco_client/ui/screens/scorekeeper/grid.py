"""A whole sheet: a column for each player, and a line for each round, the newest first."""

from collections.abc import Callable, Iterator, Sequence

import flet as ft

from boteco.clubs.model import SheetSeat
from boteco.games.game import Cell
from boteco.games.sheets import WorkedSheet, sheet_rules
from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.ui.games.sheet_layout import sheet_layout_for
from boteco_client.ui.screens.scorekeeper.widgets import seat_views
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, row
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import muted, semantics, text

_NUMBER_WIDTH, _FEW_PLAYERS = 24, 6


class Grid:
    def __init__(
        self,
        t: Translator,
        worked: WorkedSheet,
        seats: Sequence[SheetSeat],
        correct: Callable[[int], object] | None = None,
    ) -> None:
        """`correct` takes the number of a round that is tapped."""
        self._t, self._worked, self._seats, self._correct = t, worked, seat_views(seats), correct
        self._layout = sheet_layout_for(worked.sheet.game)
        self._columns = sheet_rules(worked.sheet.rules).columns

    def view(self) -> ft.Control:
        t, numbers = self._t, range(len(self._worked.sheet.rounds), 0, -1)
        board = chalkboard(column(self._head(), *map(self._round, numbers), gap=2))
        board.padding = 4
        hints = [self._layout.legend(t), t("scorekeeper.tap_to_correct") if self._correct else ""]
        hint = muted(" ".join(filter(None, hints)), centered=True)
        return column(board, *([hint] if hint.value else []), *self._latecomers())

    def _head(self) -> ft.Control:
        public, is_crowded = self._worked.public, len(self._seats) > _FEW_PLAYERS
        scores, unit = self._layout.scores(public), self._layout.score_unit(public)
        size = theme.BODY - 2 if is_crowded else theme.LARGE
        heads = [
            column(
                row(avatar(seat, 28), centered=True),
                text(seat.name, 11, lines=1, centered=True),
                text(
                    "".join(map(str, scores[n : n + 1])),
                    size,
                    theme.ACCENT,
                    bold=True,
                    centered=True,
                ),
                gap=0,
            )
            for n, seat in enumerate(self._seats)
        ]
        totals = zip(self._seats, scores, strict=False)  # A latecomer may have no score yet.
        spoken = "; ".join(f"{seat.name}: {self._t(unit, count=score)}" for seat, score in totals)
        return semantics(spoken, _line("", heads))

    def _round(self, number: int) -> ft.Control:
        """A round that follows an unfinished one is dim, as it cannot be worked out yet."""
        t, worked, figures = self._t, self._worked, self._worked.sheet.figures(number)
        is_reached = number <= len(worked.rounds)
        is_flagged = worked.problem is not None and worked.problem.round == number
        cells, spoken = [], [t("scorekeeper.round", round=number)]
        for seat, who in enumerate(self._seats):
            own = {it: figures[cell] for it in self._columns if (cell := Cell(it, seat)) in figures}
            cells.append(self._cell(list(own.values())))
            if own:
                named = (f"{t(f'scorekeeper.column.{it}')} {own[it]}" for it in own)
                spoken.append(f"{who.name}: {', '.join(named)}")
        if is_flagged:
            spoken.insert(1, t("scorekeeper.flagged"))
        line = _line(f"{number}{'?' * is_flagged}", cells)
        line.opacity = 1 if is_reached else 0.5
        if not (self._correct and is_reached):
            return semantics("; ".join(spoken), ft.Container(line, height=30))
        face, correct = ft.Container(line, height=theme.TOUCH), Action(self._correct, number)
        fill = theme.CARD_BACK if is_flagged else theme.WOOD
        return pressable(face, "; ".join(spoken), correct, fill=fill, radius=4, subject=number)

    def _cell(self, figures: list[int]) -> ft.Control:
        if len(figures) < len(self._columns):
            return text("\N{HORIZONTAL ELLIPSIS}" if figures else "", color=theme.CHALK_DIM)
        words, is_miss = self._layout.short_form(figures)
        shown = text(words, 12 if len(self._seats) > _FEW_PLAYERS else 15, bold=is_miss, lines=1)
        fill, padding = theme.CARD_RED if is_miss else None, ft.Padding.symmetric(horizontal=2)
        return ft.Container(shown, bgcolor=fill, border_radius=4, padding=padding)

    def _latecomers(self) -> Iterator[ft.Control]:
        t, layout, rounds = self._t, self._layout, self._worked.rounds
        for seat, number in enumerate(self._worked.sheet.from_rounds):
            if 1 < number <= len(rounds):
                opened = rounds[number - 1].opened
                score = t(layout.score_unit(opened), count=layout.scores(opened)[seat])
                facts = {"name": self._seats[seat].name, "round": number, "score": score}
                yield muted(t("table.came_late", **facts), centered=True)


def _line(first: str, cells: Sequence[ft.Control]) -> ft.Row:
    label = text(first, theme.SMALL - 1, theme.CHALK_DIM, lines=1, centered=True)
    centred = (ft.Container(cell, alignment=ft.Alignment.CENTER, expand=True) for cell in cells)
    return row(ft.Container(label, width=_NUMBER_WIDTH), *centred, gap=0)
