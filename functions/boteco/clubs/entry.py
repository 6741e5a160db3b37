"""As much of a club's document as a list of clubs needs, which is quick to import and read."""

from datetime import datetime, timedelta

from boteco.core.formats import FORMAT
from boteco.core.models import Model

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
    joined_at: datetime | None = None
    """For the first time. None where an earlier format did not keep it."""
    has_left: bool = False
    was_removed: bool = False
    is_invited: bool = False
    """They sat at the table that the club was made from, and have yet to join."""
    same_as: int | None = None
    """The number that this one's results were merged into."""
    claimed_admin_at: datetime | None = None
    """When they said that they are the admin, on a new device."""
    confirms: int | None = None
    """The number of the member whose claim they have confirmed."""


class ClubSummary(Model):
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
