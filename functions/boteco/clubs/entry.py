"""As much of a club's document as a list of clubs needs, which is quick to import and read."""

from datetime import datetime, timedelta

from boteco.formats import FORMAT
from boteco.model import Model

TABLE_IS_OPEN_FOR = timedelta(hours=6)


class Member(Model):
    """Results are kept by `number`, which is short, and outlasts a lost browser's uid."""

    number: int
    uid: str | None
    """None once the account is deleted."""
    name: str
    color: str = "blue"
    avatar: str | None = None
    seen_at: datetime
    has_left: bool = False
    same_as: int | None = None
    """The number that this one's results were merged into."""


class ClubEntry(Model):
    format: int = FORMAT
    code: str
    title: str
    people: tuple[Member, ...] = ()
    """Past and present, in the order that they came."""
    table: str | None = None
    table_opened_at: datetime | None = None

    @property
    def present(self) -> list[Member]:
        return [each for each in self.people if not each.has_left]

    def open_table(self, now: datetime) -> str | None:
        """Unless it was left unfinished on some other evening."""
        is_fresh = self.table_opened_at and now < self.table_opened_at + TABLE_IS_OPEN_FOR
        return self.table if is_fresh else None
