"""What the service needs of a database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple, Protocol

from boteco.core.models import Json


@dataclass(frozen=True)
class Stored:
    """A document as it was loaded."""

    data: Json
    revision: object
    """It changes at each write, and means something only to the store that gave it."""


class Expect(Enum):
    ANYTHING = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Write:
    path: str
    data: Json | None
    """None deletes the document."""
    over: Stored | Expect = Expect.ANYTHING
    """What must still be at the path for the commit to go through."""


class ScanResult(NamedTuple):
    code: str
    """The last part of the document's path."""
    updated_at: datetime | None


class IndexEntry(NamedTuple):
    """How a document appears in lists. It is stored in the document, and so costs no write."""

    position: str
    summary: Json

    def fields(self, keys: Iterable[str]) -> Json:
        """Returns the fields that put a document in the list of each of these keys."""
        return {"filed_under": sorted(keys), "position": self.position, "summary": self.summary}


class Conflict(Exception):
    """Someone else wrote first, so the caller is to load again and start over."""


class Store(Protocol):
    """Safe to share between threads. It raises `Unavailable` when the database does not answer."""

    def load(self, path: str) -> Stored | None: ...

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        """Returns documents in order of code, as an index on their times would slow every move."""

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        """Returns the entries under a key, in collections of that name, by falling position."""

    def count_index(self, collection: str, key: str) -> int:
        """Counts the entries under a key. Firestore bills one read for each thousand."""

    def commit(self, writes: Sequence[Write]) -> list[object]:
        """Makes all of the writes and returns their revisions, or raises `Conflict`."""
