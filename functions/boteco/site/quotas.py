"""Each person's daily quota, which is spent together with the site's budget."""

from datetime import datetime

from boteco.core.errors import Exhausted
from boteco.core.settings import Settings
from boteco.site.budget import Budget
from boteco.site.counters import Counts, counter_write, day_of, load_counter
from boteco.site.maintenance import require_open
from boteco.storage.store import Store, Write

QUOTAS = "hosts"
DAILY_CHANGES_PER_PERSON = 300
DAILY_REPORTS_PER_PERSON = 20


class Quotas:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._budget = store, Budget(store, settings.daily_budget)
        self._quota = Counts(
            tables=settings.daily_tables_per_person,
            clubs=settings.daily_clubs_per_person,
            changes=DAILY_CHANGES_PER_PERSON,
            reports=DAILY_REPORTS_PER_PERSON,
        )

    def charge(self, uid: str, cost: Counts, now: datetime) -> list[Write]:
        """Returns the writes to commit with whatever costs this much, or refuses it."""
        if cost.tables:
            require_open(self._store)
        own = load_counter(self._store, quota_path(uid))
        spent = own.value.spent_on(day_of(now))
        for name, most in self._quota:
            if getattr(cost, name) and getattr(spent, name) >= most:
                raise Exhausted("quota_spent", f"At most {most} {name} a day, until midnight UTC.")
        return [counter_write(quota_path(uid), own, cost, now), self._budget.charge(uid, cost, now)]


def quota_path(uid: str) -> str:
    return f"{QUOTAS}/{uid}"


def delete_if_past(store: Store, uid: str, now: datetime) -> None:
    """Deletes a person's counter once its day is over."""
    own = load_counter(store, quota_path(uid))
    if own.value.spent_on(day_of(now)) == Counts():
        store.commit([Write(quota_path(uid), None, own.over)])
