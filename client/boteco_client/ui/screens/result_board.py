"""A game's result: a board of places and awards, its podium, and the picture that is shared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import flet as ft

from boteco.games.scoring import Result
from boteco.tables.views import SeatView
from boteco_client.locales import Translator
from boteco_client.state.context import AppContext
from boteco_client.ui.games import Layout
from boteco_client.ui.screens.sharing import shareable_board
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import column, panel, row
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.rankings import Medallist, figure, podium
from boteco_client.ui.widgets.text import heading, muted, semantics, text
from boteco_client.ui.widgets.wide import is_on_its_side


class ResultRow(NamedTuple):
    place: int
    seat: SeatView
    standing: str
    summary: str


@dataclass(frozen=True, kw_only=True)
class ResultBoard:
    ctx: AppContext
    game: str
    title: str
    finished_at: datetime
    headline: str
    remarks: Sequence[str]
    rows: Sequence[ResultRow]
    """Best first."""
    awards: Sequence[str]

    def view(self) -> ft.Control:
        title = heading(self.headline, theme.TITLE, theme.ACCENT, centered=True)
        return shareable_board(
            self.ctx,
            f"{self.title} · {self.ctx.dates.day(self.finished_at)}",
            semantics(self.headline, title, live=True),
            *(muted(each, centered=True) for each in self.remarks),
            column(*map(self._row, self.rows), gap=6),
            column(*(text(each, theme.SMALL + 1, centered=True) for each in self.awards), gap=2),
        )

    def podium(self) -> list[ft.Control]:
        """A place that is shared by more people than the podium holds is left off it."""
        size, cutoff = self.ctx.device.size, self.rows[3].place if self.rows[3:] else 4
        medallists = [
            Medallist(each.place, each.seat.name, avatar(each.seat, 104 if each.place == 1 else 76))
            for each in self.rows
            if each.place < min(cutoff, 4)
        ]
        return [panel(podium(medallists))] if medallists[1:] and not is_on_its_side(size) else []

    async def share(self) -> None:
        ctx, head = self.ctx, f"{self.title}: {self.headline}"
        places = map(self._describe, self.rows)
        lines = [head, *self.remarks, *places, *self.awards, ctx.navigation.link("/")]
        await ctx.platform.share_screenshot(ctx.t, f"{self.game}.png", "\n".join(lines))

    def _row(self, line: ResultRow) -> ft.Control:
        has_won = line.place == 1
        text_color = theme.ACCENT if has_won else theme.CHALK
        about = column(
            text(line.seat.name, theme.BODY + 1, text_color, bold=has_won, lines=1),
            *([text(line.summary, theme.SMALL, theme.CHALK_DIM, lines=1)] if line.summary else []),
            gap=0,
            expand=True,
        )
        place = figure(line.place, self.rows[-1].place, theme.LARGE, text_color)
        shown = row(
            place, avatar(line.seat, 38), about, text(line.standing, theme.SMALL + 1, text_color)
        )
        return semantics(", ".join(filter(None, [self._describe(line), line.summary])), shown)

    def _describe(self, line: ResultRow) -> str:
        name = line.seat.name
        return self.ctx.t("result.place", place=line.place, name=name, standing=line.standing)


def describe_awards(
    t: Translator, result: Result, seats: Sequence[SeatView], layout: Layout[Any, Any]
) -> list[str]:
    return [
        t(f"award.{name}", names=", ".join(seats[n].name for n in winners))
        for name, winners in _awards(result, seats, layout)
    ]


def _awards(
    result: Result, seats: Sequence[SeatView], layout: Layout[Any, Any]
) -> Iterator[tuple[str, list[int]]]:
    places = result.places
    for name, score in layout.awards.items():
        scores = list(map(score, result.statistics))
        if max(scores) and scores.count(max(scores)) == 1:
            yield name, [scores.index(max(scores))]
    calls = [seat.called_winner for seat in seats]
    if guessed_right := [
        n for n, call in enumerate(calls) if call is not None and places[call] == 1
    ]:
        yield "seer", guessed_right
    if len(places) > 2 and places.count(max(places)) == 1:
        yield "buys", [places.index(max(places))]
