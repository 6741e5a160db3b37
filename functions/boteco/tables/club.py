"""What a table asks of its club. `clubs/tables.py` answers, so that tables never import clubs."""

from dataclasses import replace
from datetime import datetime
from typing import Protocol

from boteco.storage.store import Write
from boteco.tables.model import ClubSnapshot, Table


class TableClub(Protocol):
    """One club, as it was loaded for one command."""

    @property
    def latest_table(self) -> str | None: ...

    def snapshot_for(self, uid: str) -> ClubSnapshot:
        """Returns what a table that this member opens starts from. Anyone else is refused."""

    def sync(self, table: Table, now: datetime, newcomer: str | None = None) -> Table:
        """Returns the table under the club as it is today. A newcomer may be refused."""

    def refresh(self, table: Table) -> Table:
        """Updates only the table's copy of the club's title and people."""

    def require_not_removed(self, uid: str) -> None: ...

    def may_rematch(self, table: Table, uid: str, now: datetime, *, is_open: bool) -> bool:
        """A visitor may follow a rematch, and open one only where it carries on the evening."""

    def opening_writes(self, code: str, uid: str, now: datetime) -> list[Write]:
        """Returns the writes that make this the club's open table."""

    def closing_writes(self, code: str) -> list[Write]:
        """Returns the writes by which this stops being the club's open table."""

    def note_seen(self, uid: str, now: datetime) -> None:
        """Notes that a member is active. It writes once a day, or to end a claim to be them."""

    def member_number(self, uid: str) -> int | None:
        """Returns the number of a past or present member."""

    def members_in_game(self, code: str) -> list[int | None]:
        """Returns the numbers in the lines of a game that the club has recorded."""


def sync_with_club(
    table: Table, club: TableClub | None, now: datetime, newcomer: str | None = None
) -> Table:
    """Returns the table under its club as it is today, or as no club's if that has gone."""
    if table.club is None:
        return table
    if club is None:
        title_by = table.title_by if table.title else table.club.title_by
        return replace(table, club=None, title=table.shown_title, title_by=title_by)
    return club.sync(table, now, newcomer)
