"""The switch that stops new tables, so that an upgrade can wait for running games to end."""

from datetime import datetime

from boteco.core.errors import Refusal
from boteco.core.formats import FORMAT
from boteco.storage.store import Store, Write

MAINTENANCE_PATH = "site/maintenance"


def is_on(store: Store) -> bool:
    return store.load(MAINTENANCE_PATH) is not None


def switch(store: Store, now: datetime, *, on: bool) -> None:
    store.commit([Write(MAINTENANCE_PATH, {"format": FORMAT, "updated_at": now} if on else None)])


def require_open(store: Store) -> None:
    if is_on(store):
        raise Refusal("maintenance", "No table can be opened during maintenance.")
