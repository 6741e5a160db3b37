"""The site's daily budget.

A Firestore document takes about one write a second, so the budget is split into shares, each
with a counter of its own. A command spends from any share that has some left, and never has to
add them up.
"""

from datetime import datetime, timedelta

from boteco.core.cache import SharedCache
from boteco.core.commands import digest
from boteco.core.errors import Exhausted
from boteco.site.counters import Counter, Counts, counter_write, day_of, load_counter
from boteco.storage.documents import Versioned
from boteco.storage.store import Store, Write

SHARDS = "budget"
"""The collection of counters, which are named by their day and their number."""
_LEAST_SHARDS, _TABLES_PER_SHARD = 8, 2000
_LEAST_CHANGES, _CHANGES_PER_TABLE = 5000, 5
_TIME_BETWEEN_WRITES = timedelta(seconds=1)


class Budget:
    def __init__(self, store: Store, tables: int) -> None:
        self._store, self._tables = store, tables
        self._changes = max(_LEAST_CHANGES, _CHANGES_PER_TABLE * tables)
        self._shards = max(_LEAST_SHARDS, tables // _TABLES_PER_SHARD)
        # A counter only grows, so a share that was once seen to be spent is not read again.
        self._last_seen = SharedCache[str, Counts](self._shards)

    def charge(self, uid: str, cost: Counts, now: datetime) -> Write:
        """Returns the write that spends from a counter which is at rest, or refuses."""
        busy: dict[str, Versioned[Counter]] = {}
        for offset in range(self._shards):
            number = (int(digest(uid), 16) + offset) % self._shards
            path = f"{SHARDS}/{day_of(now)}-{number}"
            if not self._has_room(number, self._last_seen.get(path) or Counts(), cost):
                continue
            loaded = load_counter(self._store, path)
            if not self._has_room(number, self._last_seen.put(path, loaded.value.spent), cost):
                continue
            written_at = loaded.value.updated_at
            if written_at is None or now >= written_at + _TIME_BETWEEN_WRITES:
                return counter_write(path, loaded, cost, now)
            busy[path] = loaded
        if not busy:
            raise Exhausted("site_full", "The site has spent its budget, until midnight UTC.")
        # Firestore bears a short burst, and the budget keeps it short.
        path = min(busy, key=lambda each: _load_on(busy[each].value))
        return counter_write(path, busy[path], cost, now)

    def _has_room(self, shard: int, spent: Counts, cost: Counts) -> bool:
        """Changes have a budget of their own, so that clubs go on when no table can be opened."""
        if cost.opened:
            return spent.opened < self._share(shard, self._tables)
        return spent.changes < self._share(shard, self._changes)

    def _share(self, shard: int, total: int) -> int:
        return total // self._shards + (shard < total % self._shards)


def _load_on(counter: Counter) -> tuple[datetime | None, int]:
    return counter.updated_at, counter.spent.opened + counter.spent.changes
