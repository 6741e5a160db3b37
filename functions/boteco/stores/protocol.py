"""What the service needs of a database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from boteco.model import Json


@dataclass(frozen=True)
class Stored:
    data: Json
    revision: object
    """Means something only to the store that gave it."""


class Expect(Enum):
    ANYTHING = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Write:
    path: str
    data: Json | None
    """None deletes it."""
    over: Stored | Expect = Expect.ANYTHING
    """What must still be at the path for the commit to go through."""


class Conflict(Exception):
    """Someone else wrote first: load again and start over."""


class Store(Protocol):
    """Safe to share between threads. Raises `Unavailable` when the database does not answer."""

    def load(self, path: str) -> Stored | None: ...

    def unfinished_tables(self, idle_since: datetime, limit: int) -> list[str]:
        """Their codes."""

    def commit(self, writes: Sequence[Write]) -> list[object]:
        """All of the writes, or `Conflict` and none. Returns the revision that each has made."""
