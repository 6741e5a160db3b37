"""Who is due a push message now. That follows from the table, and not from whoever asks."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from boteco.clubs.model import Club
from boteco.core.models import Model
from boteco.tables.model import Table

Reason = Literal["opened", "started", "nudged", "waiting"]
MIN_INTERVAL: dict[Reason, timedelta] = {
    "opened": timedelta(minutes=30),
    "started": timedelta(minutes=10),
    "nudged": timedelta(minutes=1),
}
"""The least time between two messages to one person, for one reason, from one table or club."""
_FRESH_FOR = timedelta(minutes=1)
_GAP_BETWEEN_EVENINGS = timedelta(hours=2)


class PushMessage(Model):
    """All that a push service is given, encrypted. The device turns it into words."""

    reason: Reason
    table: str
    game: str
    title: str
    name: str = ""


class Trigger(NamedTuple):
    uid: str
    source: str
    """The code of the table or club."""
    message: PushMessage
    sender: str | None = None
    """Who nudged. A device that has muted them is not told."""


def table_triggers(table: Table, now: datetime) -> Iterator[Trigger]:
    def trigger(
        uid: str | None, reason: Reason, name: str = "", sender: str | None = None
    ) -> Iterator[Trigger]:
        if uid in table.members:
            yield Trigger(uid, table.code, _message(table, reason, name), sender)

    if table.match is None or table.status != "playing":
        return
    if table.match.started_at and now < table.match.started_at + _FRESH_FOR:
        for seat in (each for each in table.seats if not each.away and not each.guest):
            yield from trigger(seat.uid, "started")
    for seat in (table.seats[number] for number in table.awaited):
        nudges = (it for it in table.chat if (it.kind, it.text) == ("nudged", seat.name))
        if nudge := next(
            (it for it in nudges if it.at > max(table.waiting_since, now - _FRESH_FOR)), None
        ):
            yield from trigger(seat.uid, "nudged", nudge.name, nudge.uid)


def waiting_triggers(table: Table) -> list[Trigger]:
    uids = dict.fromkeys(table.seats[number].uid for number in table.awaited)
    message = _message(table, "waiting", "")
    return [Trigger(uid, table.code, message) for uid in uids if uid in table.members]


def club_triggers(club: Club, table: Table, caller: str, now: datetime) -> Iterator[Trigger]:
    """Only an evening's first table counts, so that members do not hear of each rematch."""
    is_first = not club.recent or now > club.recent[0].finished_at + _GAP_BETWEEN_EVENINGS
    is_new = club.table_opened_at is not None and now < club.table_opened_at + _FRESH_FOR
    if is_first and is_new and club.table == table.code and caller in club.members:
        message = _message(table, "opened", club.member(caller).name)
        absent = (uid for uid in club.members if uid not in table.members)
        yield from (Trigger(uid, club.code, message) for uid in absent)


def _message(table: Table, reason: Reason, name: str) -> PushMessage:
    title = table.club.title if table.club and table.admin else table.title
    return PushMessage(reason=reason, table=table.code, game=table.game, title=title, name=name)
