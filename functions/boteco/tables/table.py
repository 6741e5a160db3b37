"""A table as the server keeps it, secrets and all."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from boteco.games.protocol import AnyGame
from boteco.games.registry import game_named
from boteco.model import Json
from boteco.refusals import Forbidden
from boteco.tables.documents import HandFrame, Status, Window


@dataclass(frozen=True, kw_only=True)
class Seat:
    """Controlled by a person (`uid`) or by a bot (`bot`, its level)."""

    name: str
    color: str
    uid: str | None = None
    bot: str | None = None
    ready: bool = False
    guest: bool = False
    """Has no device, and plays on `uid`'s."""


@dataclass(frozen=True, kw_only=True)
class LogEntry:
    move: Json | None
    """As in a record, with its seat. None for the start of the game, which may shuffle too."""
    shuffles: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Match:
    """The game being played at a table."""

    names: tuple[str, ...]
    """As at the start."""
    first: int
    state: Json
    step: int
    events: tuple[Json, ...]
    """The latest public events, each with its number `n` and its `changes` to the public view."""
    hands: tuple[tuple[HandFrame, ...], ...]
    """For each seat, the private views that it went through when its view last changed."""
    log: tuple[LogEntry, ...]
    """The newest part; the rest is in `sealed_pages` documents of their own."""
    sealed_pages: int = 0


@dataclass(frozen=True, kw_only=True)
class Receipt:
    uid: str
    id: str
    answer: Json


@dataclass(frozen=True, kw_only=True)
class Table:
    code: str
    game: str
    title: str
    host: str
    options: Json
    fixed_seats: int | None
    seats: tuple[Seat, ...]
    updated_at: datetime
    version: int = 0
    status: Status = "lobby"
    due_at: datetime | None = None
    match: Match | None = None
    window: Window | None = None
    receipts: tuple[Receipt, ...] = ()

    @property
    def rules(self) -> AnyGame:
        return game_named(self.game)

    @property
    def state(self) -> Any:
        assert self.match is not None
        return self.rules.load_state(self.match.state, self.options)

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(seat.uid for seat in self.seats if seat.uid and not seat.guest)

    def seat_of(self, uid: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat.uid == uid and not seat.guest:
                return number
        raise Forbidden("not_a_member", "You are not seated at this table.")
