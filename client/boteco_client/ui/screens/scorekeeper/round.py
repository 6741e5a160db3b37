"""One round of a sheet: who deals, and a line of figures for each player."""

import flet as ft

from boteco.games.game import Cell
from boteco.games.sheets import sheet_rules
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action
from boteco_client.state.scorekeeper.controller import Scorekeeper
from boteco_client.ui.games.sheet_layout import sheet_layout_for
from boteco_client.ui.screens.scorekeeper.widgets import seat_views
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import button, pressable
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import muted, semantics, text

_GAP, _CELL_WIDTH, _SCORE_WIDTH, _NOTE_WIDTH = 4, 54, 50, 112


class RoundView:
    def __init__(self, keeper: Scorekeeper) -> None:
        kept = keeper.kept
        self._keeper, self._t, self._round = keeper, keeper.ctx.t, keeper.round
        self._layout, self._seats = sheet_layout_for(kept.sheet.game), seat_views(kept.players)
        self._columns = sheet_rules(self._round.game).columns

    def view(self) -> list[ft.Control]:
        t, opened = self._t, self._round.opened
        titles = (_title(t(f"scorekeeper.column.{it}"), _CELL_WIDTH) for it in self._columns)
        score = _title(self._layout.score_title(t, opened), _SCORE_WIDTH)
        head = row(ft.Container(expand=True), *titles, score, gap=_GAP)
        lines = column(
            self._header(), semantics("", head), *map(self._line, self._round.seats), gap=2
        )
        lines.key = "round"
        notes = filter(None, [self._who_is_out(), self._layout.footnote(t, opened)])
        return [lines, *map(muted, notes)]

    def _header(self) -> ft.Control:
        t, keeper, layout, shown = self._t, self._keeper, self._layout, self._round
        dealer = shorten_name(self._seats[layout.dealer(shown.opened)].name)
        remark = layout.remark(t, shown.opened, shown.written, is_scored=shown.scored is not None)
        deal = text(layout.deal(t, shown.opened, dealer), bold=True)
        words = column(deal, muted(remark), gap=0, expand=True)
        if keeper.corrected_round or not layout.note_choices(shown.opened):
            return row(words)
        label = layout.note_label(t, keeper.note)
        note = button(label, keeper.toggle_noting, primary=keeper.is_noting, width=_NOTE_WIDTH)
        return row(words, note)

    def _line(self, seat: int) -> ft.Control:
        t, who, cell = self._t, self._seats[seat], self._keeper.cell
        color = theme.ACCENT if cell and cell.seat == seat else theme.CHALK
        words = [text(who.name, color=color, bold=True, lines=1)]
        if seat == self._layout.dealer(self._round.opened):
            words.append(text(t("table.dealer"), theme.SMALL - 1, theme.DEALER_RED, lines=1))
        cells = (self._cell(Cell(each, seat)) for each in self._columns)
        name = column(*words, gap=0, expand=True)
        return row(avatar(who, 32), name, *cells, self._score(seat), gap=_GAP)

    def _cell(self, cell: Cell) -> ft.Control:
        t, keeper, figure = self._t, self._keeper, self._round.written.get(cell)
        is_selected, is_at_fault = cell == keeper.cell, cell in self._round.faults
        shown = (is_selected and keeper.digits) or ("" if figure is None else str(figure))
        fill, color = (theme.ACCENT, theme.NIGHT) if is_selected else (theme.WOOD, theme.CHALK)
        if is_at_fault:
            fill, color, shown = theme.CARD_RED, theme.CHALK, f"{shown}?"
        name = t(
            "scorekeeper.cell",
            name=self._seats[cell.seat].name,
            column=t(f"scorekeeper.column.{cell.column}"),
            figure=shown or t("scorekeeper.blank"),
        )
        face = text(shown, theme.LARGE + 1, color, bold=True, lines=1)
        select = Action(keeper.select, cell)
        box = pressable(face, name, select, fill=fill, is_selected=is_selected, subject=cell)
        return ft.Container(box, width=_CELL_WIDTH, height=theme.TOUCH)

    def _score(self, seat: int) -> ft.Control:
        """Once the round is scored, it shows the new score and what has changed."""
        layout, shown = self._layout, self._round
        before, now = (
            layout.scores(it)[seat] for it in (shown.opened, shown.scored or shown.opened)
        )
        lines = [text(str(now), theme.LARGE, bold=True, lines=1, centered=True)]
        if now != before:
            change = f"{now - before:+}".replace("-", "\N{MINUS SIGN}")
            lines.append(text(change, theme.SMALL, theme.DEALER_RED, lines=1, centered=True))
        score = self._t(layout.score_unit(shown.opened), count=now)
        spoken = semantics(f"{self._seats[seat].name}: {score}", column(*lines, gap=0))
        return ft.Container(spoken, width=_SCORE_WIDTH)

    def _who_is_out(self) -> str:
        shown, from_rounds = self._round, self._keeper.kept.sheet.from_rounds
        came = (seat for seat, first in enumerate(from_rounds) if first <= shown.number)
        names = ", ".join(self._seats[seat].name for seat in came if seat not in shown.seats)
        return self._t("scorekeeper.out", names=names) if names else ""


def _title(words: str, width: float) -> ft.Control:
    title = text(words, theme.SMALL - 1, theme.CHALK_DIM, lines=1, centered=True)
    return ft.Container(title, width=width)
