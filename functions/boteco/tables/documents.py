"""The documents that clients may read: their paths and their fields."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict

from boteco.formats import FORMAT
from boteco.model import Json, Model

Status = Literal["lobby", "playing", "finished"]


def table_path(code: str) -> str:
    return f"tables/{code}"


def hand_path(code: str, uid: str) -> str:
    return f"tables/{code}/hands/{uid}"


class SeatView(Model):
    uid: str | None
    name: str
    color: str
    bot: str | None
    ready: bool
    guest: bool


class Window(Model):
    """A moment kept free for moves out of turn."""

    until: datetime
    waiting: tuple[int, ...]
    """The people's seats that could use it and have not waved it on."""


class TableDocument(Model):
    """Readable by the table's members."""

    format: int = FORMAT
    code: str
    game: str
    title: str
    status: Status
    version: int
    step: int
    updated_at: datetime
    due_at: datetime | None
    window: Window | None
    host: str
    members: tuple[str, ...]
    seats: tuple[SeatView, ...]
    fixed_seats: int | None
    options: Json
    public: Json | None
    events: tuple[Json, ...]


class HandFrame(Model):
    since: int
    """The number of the event from which this view holds."""
    view: Json


class HandDocument(Model):
    """Readable by one player. The fields of the game's private view stand beside these."""

    model_config = ConfigDict(extra="allow")

    format: int = FORMAT
    since: int
    earlier: tuple[HandFrame, ...]
    """Views that the same commit went through, for a client that shows its events one by one."""

    def frames(self) -> tuple[HandFrame, ...]:
        return (*self.earlier, HandFrame(since=self.since, view=self.model_extra or {}))
