"""Whom a table has reason to call now. It is told from the table, not by whoever asks."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from boteco.clubs.model import Club
from boteco.core.models import Model
from boteco.tables.model import Table

Reason = Literal["opened", "started", "nudged", "waiting"]
WAITED = timedelta(seconds=30)
QUIET: dict[Reason, timedelta] = {
    "opened": timedelta(minutes=30),
    "started": timedelta(minutes=10),
    "nudged": timedelta(minutes=1),
    "waiting": timedelta(minutes=2),
}
"""Between two notices to one person, for one reason, from one table or club."""
_NEWS_FOR = timedelta(minutes=1)
_AN_EVENING_GOES_ON_FOR = timedelta(hours=2)


class PushMessage(Model):
    """All that a push service is given, encrypted. The phone has the words."""

    reason: Reason
    table: str
    game: str
    title: str
    name: str = ""


class Call(NamedTuple):
    uid: str
    source: str
    notice: PushMessage


def calls_from(table: Table, now: datetime) -> Iterator[Call]:
    def call(uid: str | None, reason: Reason, name: str = "") -> Iterator[Call]:
        if uid in table.members:
            yield Call(uid, table.code, _notice(table, reason, name))

    if table.match is None or table.status != "playing":
        return
    if table.match.started_at and now < table.match.started_at + _NEWS_FOR:
        for seat in (each for each in table.seats if not each.away and not each.guest):
            yield from call(seat.uid, "started")
    for seat in (table.seats[number] for number in table.awaited):
        nudges = (it for it in table.chat if (it.kind, it.text) == ("nudged", seat.name))
        if nudge := next(
            (it for it in nudges if it.at > max(table.waiting_since, now - _NEWS_FOR)), None
        ):
            yield from call(seat.uid, "nudged", nudge.name)
        elif now >= table.waiting_since + WAITED:
            yield from call(seat.uid, "waiting")


def calls_to(club: Club, table: Table, caller: str, now: datetime) -> Iterator[Call]:
    """For the first table of an evening: whoever stayed away need not hear of each rematch."""
    is_first = not club.recent or now > club.recent[0].finished_at + _AN_EVENING_GOES_ON_FOR
    is_new = club.table_opened_at is not None and now < club.table_opened_at + _NEWS_FOR
    if is_first and is_new and club.table == table.code and caller in club.members:
        notice = _notice(table, "opened", club.member(caller).name)
        absent = (uid for uid in club.members if uid not in table.members)
        yield from (Call(uid, club.code, notice) for uid in absent)


def _notice(table: Table, reason: Reason, name: str) -> PushMessage:
    title = table.club.title if table.club and table.admin else table.title
    return PushMessage(reason=reason, table=table.code, game=table.game, title=title, name=name)
