"""When to look at a table again, to tell whoever it is waiting for.

A phone in a pocket runs no timer, and a move must not wait for one to be set. So a game starts one
chain of reminders, each of which reads the table and schedules the next.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from boteco.core.commands import digest
from boteco.core.models import Model
from boteco.tables.model import Table

WAITING_AFTER = timedelta(seconds=30)
WATCHED_FOR = timedelta(minutes=15)
"""The chain ends when a table has not changed for this long."""
# A change that comes just as the chain ends may not be seen by its last reminder.
_MARGIN = timedelta(minutes=1)
_TIME_FOR_A_PAGE = timedelta(seconds=5)


class Reminder(Model):
    table: str
    at: datetime
    told_of: datetime | None = None
    """The `waiting_since` of the last wait that a message was sent for."""

    @property
    def id(self) -> str:
        """A queue drops a repeated id, so two chains for one table merge into one."""
        return digest(f"{self.table} {self.at.timestamp()}")


Schedule = Callable[[Reminder], None]


def is_watched(table: Table, now: datetime) -> bool:
    is_live = table.status == "playing" and not table.paused
    is_fresh = now < table.updated_at + WATCHED_FOR
    return is_live and is_fresh and len(table.players) > 1 and bool(people_still_in(table))


def needs_new_chain(before: Table, after: Table, now: datetime) -> bool:
    """True when a game starts or is unpaused, and when it goes on after a long silence."""
    return not is_watched(before, now + _MARGIN) and is_watched(after, now)


def next_reminder(table: Table, after: datetime, told_of: datetime | None = None) -> Reminder:
    """No turn that begins later can be due sooner, so the moves in between need do nothing."""
    waits = max(1, (after - table.waiting_since) // WAITING_AFTER + 1)
    at = table.waiting_since + waits * WAITING_AFTER
    return Reminder(table=table.code, at=at, told_of=told_of)


def bots_due_at(table: Table) -> datetime | None:
    """When to move bots or close a claim window, if no page has. Only pages time a turn out."""
    return table.due_at + _TIME_FOR_A_PAGE if table.due_at and not table.turn_ends_at else None


def people_still_in(table: Table) -> list[str]:
    seats = (seat for number, seat in enumerate(table.seats) if not table.is_out(number))
    return [seat.uid for seat in seats if seat.uid and not seat.away]
