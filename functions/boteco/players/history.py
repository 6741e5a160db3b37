"""Finished games in a few words each, and their sums."""

from collections.abc import Mapping
from datetime import UTC, datetime

from pydantic import Field

from boteco.model import Model
from boteco.tables.table import Entrant, Table


def summed(one: Mapping[str, int], other: Mapping[str, int], times: int = 1) -> dict[str, int]:
    """Without what comes to nothing."""
    sums = {key: one.get(key, 0) + times * other.get(key, 0) for key in {**one, **other}}
    return {key: value for key, value in sums.items() if value}


class Totals(Model):
    games: int = 0
    wins: int = 0
    statistics: dict[str, int] = Field(default_factory=dict)

    def counting(self, entrant: Entrant) -> "Totals":
        statistics = summed(self.statistics, entrant.statistics)
        return Totals(games=self.games + 1, wins=self.wins + entrant.won, statistics=statistics)


class PlayedSeat(Model):
    name: str
    """Of whoever held it at the end."""
    starter: str | None
    """The uid that it counts for."""
    place: int | None
    won: bool
    left: bool


class Played(Model):
    table: str
    game: str
    title: str
    finished_at: datetime
    called_off: bool
    seats: tuple[PlayedSeat, ...]


class HistoryPage(Model):
    games: tuple[Played, ...]
    next: str | None
    totals: dict[str, Totals]
    """By game."""


def played(table: Table) -> Played:
    assert table.ended_at is not None
    entrants, result = {each.seat: each for each in table.entrants}, table.result
    winners = table.rules.public(table.state).winners if result else ()
    seats = (
        PlayedSeat(
            name=seat.name,
            starter=entrants[n].uid if n in entrants else None,
            place=result.places[n] if result else None,
            won=n in winners,
            left=n in entrants and entrants[n].left,
        )
        for n, seat in enumerate(table.seats)
    )
    return Played(
        table=table.code,
        game=table.game,
        title=table.title,
        finished_at=table.ended_at,
        called_off=table.called_off,
        seats=tuple(seats),
    )


def position_of(finished_at: datetime, code: str) -> str:
    """In a list of games."""
    return f"{finished_at.astimezone(UTC):%Y%m%d%H%M%S%f}-{code}"
