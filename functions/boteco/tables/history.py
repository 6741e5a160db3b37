"""How a finished game appears in a person's History, and the totals of their games."""

from collections.abc import Mapping
from datetime import datetime

from pydantic import Field

from boteco.core.models import Model
from boteco.tables.model import Table, is_deleted
from boteco.tables.results import Participant


def add_counts(one: Mapping[str, int], other: Mapping[str, int], times: int = 1) -> dict[str, int]:
    """Returns `one + times * other`, key by key, without the zeros."""
    sums = {key: one.get(key, 0) + times * other.get(key, 0) for key in {**one, **other}}
    return {key: value for key, value in sums.items() if value}


class Totals(Model):
    games: int = 0
    wins: int = 0
    statistics: dict[str, int] = Field(default_factory=dict)

    def with_game(self, part: Participant, times: int = 1) -> "Totals":
        """Adds a game, or with `times=-1` takes it out."""
        return Totals(
            games=self.games + times,
            wins=self.wins + times * part.won,
            statistics=add_counts(self.statistics, part.statistics, times),
        )


class SeatSummary(Model):
    name: str
    """The name of whoever held the seat at the end."""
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
    real_pack: bool = False
    struck: bool = False
    """Whether the club's admin has struck out a game that was played with a real pack."""


class HistoryPage(Model):
    games: tuple[GameSummary, ...]
    next: str | None
    totals: dict[str, Totals]
    """By game."""


def summarize(table: Table) -> GameSummary:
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
        real_pack=table.real_pack is not None,
        struck=table.is_struck,
    )


def history_owners(table: Table) -> set[str]:
    """Returns whose History lists a finished table. It leaves out those who never played."""
    if table.match and table.result:
        idle = {each.uid for each in table.match.holders if not each.has_moved}
    else:
        idle = {seat.uid for seat in table.seats if seat.away and seat.uid not in table.receipts}
    uids = {*table.counts_for, *(uid for uid in table.players if uid not in idle)}
    return {uid for uid in uids if uid not in table.forgotten_by and not is_deleted(uid)}
