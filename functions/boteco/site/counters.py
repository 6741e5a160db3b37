"""The documents that count what a person, or the whole site, has done in one day."""

from datetime import UTC, date, datetime

from boteco.core.formats import FORMAT
from boteco.core.models import Model
from boteco.storage.documents import Versioned, load_document
from boteco.storage.store import Store, Write


class Counts(Model):
    tables: int = 0
    """A table with a large deck counts as several."""
    clubs: int = 0
    changes: int = 0
    """The changes to clubs and accounts. A table counts its own."""
    reports: int = 0
    """Each is also a change."""

    @property
    def opened(self) -> int:
        return self.tables + self.clubs

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(**{name: count + getattr(other, name) for name, count in self})


class Counter(Model):
    format: int = FORMAT
    updated_at: datetime | None = None
    spent: Counts = Counts()

    def spent_on(self, day: date) -> Counts:
        return self.spent if self.updated_at and day_of(self.updated_at) == day else Counts()


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def load_counter(store: Store, path: str) -> Versioned[Counter]:
    if (stored := load_document(store, path)) is None:
        return Versioned(Counter())
    return Versioned(Counter.model_validate(stored.data), stored)


def counter_write(path: str, before: Versioned[Counter], cost: Counts, now: datetime) -> Write:
    """The write is conditional, so two instances cannot both spend the last of an allowance."""
    after = Counter(updated_at=now, spent=before.value.spent_on(day_of(now)) + cost)
    return Write(path, after.model_dump(), before.over)
