"""What the service needs of a database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple, Protocol

from boteco.core.models import Json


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


class ScanResult(NamedTuple):
    code: str
    """The last part of its path."""
    updated_at: datetime | None


class IndexEntry(NamedTuple):
    """What a document is found by, as in a card index. It is kept in the document itself."""

    position: str
    summary: Json

    def fields(self, keys: Iterable[str]) -> Json:
        return {"filed_under": sorted(keys), "position": self.position, "summary": self.summary}


class Conflict(Exception):
    """Someone else wrote first: load again and start over."""


class Store(Protocol):
    """Safe to share between threads. Raises `Unavailable` when the database does not answer."""

    def load(self, path: str) -> Stored | None: ...

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        """A page of a collection, by code: an index on tables' times would slow every move."""

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        """Of the documents in collections of that name, by falling position."""

    def commit(self, writes: Sequence[Write]) -> list[object]:
        """All of the writes, or `Conflict` and none. Returns the revision that each has made."""
