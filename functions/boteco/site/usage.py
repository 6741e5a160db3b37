"""What the site was used for on each day.

A table counts for the day on which it was opened, and keeps its figures in its own index entry,
which costs no write. The daily sweep adds up each day that is over in one document.
"""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from boteco.core.formats import FORMAT
from boteco.core.models import Model
from boteco.site.budget import SHARDS
from boteco.site.counters import Counts, day_of, load_counter
from boteco.storage.documents import load_document, query_all, scan_all
from boteco.storage.store import Expect, Store, Write

SUMMARY_FIELD = "usage"
_TOTALS = "usage"
# By then, the games that were running at midnight have ended.
_ADDED_UP_AFTER = timedelta(hours=4)


class TableUsage(Model):
    is_played_out: bool
    players: tuple[str, ...]
    commits: int
    has_hands: bool


class DayUsage(Model):
    format: int = FORMAT
    day: date
    spent: Counts = Counts()
    tables: int = 0
    games: int = 0
    people: int = 0
    commits: int = 0
    writes: int = 0
    """This and `reads` are estimates, for the tables alone."""
    reads: int = 0


def opened_key(moment: datetime) -> str:
    return _key(day_of(moment))


def recent_usage(store: Store, days: int) -> list[DayUsage]:
    """Returns the latest days on which anything was done, oldest first."""
    shards = _shards_by_day(store)
    added_up = {date.fromisoformat(each.code) for each in scan_all(store, _TOTALS)}
    latest = sorted({*added_up, *shards})[-days:]
    return [_add_up(store, day, shards.get(day, []))[0] for day in latest]


def add_up_past_days(store: Store, now: datetime) -> None:
    """Replaces the budget's counters for each day that is over with that day's totals."""
    for day, shards in _shards_by_day(store).items():
        if day < day_of(now - _ADDED_UP_AFTER):
            store.commit(_add_up(store, day, shards)[1])


def _add_up(store: Store, day: date, shards: list[str]) -> tuple[DayUsage, list[Write]]:
    """Returns a day's totals, and the writes that would store them."""
    stored = load_document(store, path := f"{_TOTALS}/{day}")
    usage = DayUsage.model_validate(stored.data) if stored else _from_tables(store, day)
    counters = {shard: load_counter(store, shard) for shard in shards}
    usage = usage.replace(spent=sum((each.value.spent for each in counters.values()), usage.spent))
    deletions = (Write(shard, None, each.over) for shard, each in counters.items())
    return usage, [Write(path, usage.to_json(), stored or Expect.NOTHING), *deletions]


def _from_tables(store: Store, day: date) -> DayUsage:
    tables = list(_tables_opened_on(store, day))
    return DayUsage(
        day=day,
        tables=len(tables),
        games=sum(each.is_played_out for each in tables),
        people=len({uid for each in tables for uid in each.players}),
        commits=sum(each.commits for each in tables),
        # A commit writes the secret and the public document, and about one hand. Each player's
        # listener then reads the public one, and there is about one other read.
        writes=sum(each.commits * (3 if each.has_hands else 2) for each in tables),
        reads=sum(each.commits * (len(each.players) + 1) for each in tables),
    )


def _tables_opened_on(store: Store, day: date) -> Iterator[TableUsage]:
    for entry in query_all(store, "secret", _key(day)):
        yield TableUsage.model_validate(entry.summary[SUMMARY_FIELD])


def _shards_by_day(store: Store) -> dict[date, list[str]]:
    shards: dict[date, list[str]] = {}
    for each in scan_all(store, SHARDS):
        day = date.fromisoformat(each.code.rpartition("-")[0])
        shards.setdefault(day, []).append(f"{SHARDS}/{each.code}")
    return shards


def _key(day: date) -> str:
    return f"opened:{day}"
