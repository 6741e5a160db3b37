"""Finished games in a few words each, and their sums."""

from collections.abc import Mapping
from datetime import UTC, datetime

from pydantic import Field

from boteco.core.models import Model
from boteco.tables.model import DELETED, Table
from boteco.tables.results import Participant


def summed(one: Mapping[str, int], other: Mapping[str, int], times: int = 1) -> dict[str, int]:
    """Without what comes to nothing."""
    sums = {key: one.get(key, 0) + times * other.get(key, 0) for key in {**one, **other}}
    return {key: value for key, value in sums.items() if value}


class Totals(Model):
    games: int = 0
    wins: int = 0
    statistics: dict[str, int] = Field(default_factory=dict)

    def counting(self, part: Participant) -> "Totals":
        statistics = summed(self.statistics, part.statistics)
        return Totals(games=self.games + 1, wins=self.wins + part.won, statistics=statistics)


class SeatSummary(Model):
    name: str
    """Of whoever held it at the end."""
    place: int | None
    won: bool
    left: bool


class GameSummary(Model):
    table: str
    game: str
    title: str
    finished_at: datetime
    called_off: bool
    seats: tuple[SeatSummary, ...]
    counts_for: dict[str, Participant]
    """By uid."""


class HistoryPage(Model):
    games: tuple[GameSummary, ...]
    next: str | None
    totals: dict[str, Totals]
    """By game."""


def played(table: Table) -> GameSummary:
    assert table.ended_at is not None
    result = table.result.by_seat if table.result else None
    seats = (
        SeatSummary(
            name=seat.name,
            place=result.places[n] if result else None,
            won=result is not None and n in result.winners,
            left=result is not None and n in result.left,
        )
        for n, seat in enumerate(table.seats)
    )
    return GameSummary(
        table=table.code,
        game=table.game,
        title=table.shown_title,
        finished_at=table.ended_at,
        called_off=table.called_off,
        seats=tuple(seats),
        counts_for=table.counts_for,
    )


def history_owners(table: Table) -> set[str]:
    """Returns those in whose history a finished table is: not anyone who never came to play."""
    if table.match and table.result:
        idle = {each.uid for each in table.match.holders if not each.has_moved}
    else:
        idle = {seat.uid for seat in table.seats if seat.away and seat.uid not in table.receipts}
    uids = {*table.counts_for, *(uid for uid in table.players if uid not in idle)}
    return {uid for uid in uids if uid not in table.forgotten_by and not uid.startswith(DELETED)}


def position_of(finished_at: datetime, code: str) -> str:
    """In a list of games."""
    return f"{finished_at.astimezone(UTC):%Y%m%d%H%M%S%f}-{code}"
