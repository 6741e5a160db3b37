"""A report, as it is stored. No client reads it."""

from datetime import datetime

from boteco.core.formats import FORMAT
from boteco.core.models import Model
from boteco.tables.views import Message

MAX_MESSAGES = 60


class Said(Model):
    uid: str
    name: str
    text: str
    at: datetime

    @classmethod
    def of(cls, message: Message) -> "Said":
        return cls(uid=message.uid or "", name=message.name, text=message.text, at=message.at)


class Report(Model):
    """There is one for each reporter and subject at a table, however often it is sent."""

    format: int = FORMAT
    id: str
    table: str
    updated_at: datetime
    reporter: str | None
    """It is None once they have deleted their account."""
    reasons: tuple[str, ...]
    uid: str
    """The person who is reported, or for a table whoever typed its title."""
    name: str | None
    """That person's name. It is None in a report of a table."""
    title: str
    title_by: tuple[str, ...]
    messages: tuple[Said, ...]
    """Everyone's, as one side of a quarrel can mislead."""
    hides_listing: bool = False
    """Whether it counts among the reports that hide a listing."""
    is_reviewed: bool = False

    @property
    def is_of_table(self) -> bool:
        return self.name is None

    @property
    def uids(self) -> set[str]:
        """Every user of whom `without_user` would find something."""
        speakers = (each.uid for each in self.messages)
        return set(filter(None, [self.reporter, self.uid, *self.title_by, *speakers]))

    def without_user(self, uid: str) -> "Report | None":
        """A report goes with the account that it is about, but outlasts its reporter's."""
        if uid == self.uid:
            return None
        report = self.replace(messages=tuple(each for each in self.messages if each.uid != uid))
        if uid in self.title_by:
            report = report.replace(title="", title_by=())
        if uid == self.reporter:
            report = report.replace(reporter=None, reasons=(), hides_listing=False)
        return report
