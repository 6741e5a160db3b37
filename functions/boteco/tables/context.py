"""What the desks share."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from random import Random

from boteco.core.errors import NotFound, Unauthenticated
from boteco.push.sender import PushSender
from boteco.storage.jobs import load_job
from boteco.storage.store import Store, Write
from boteco.tables import repository
from boteco.tables.cache import TableCache
from boteco.tables.model import Table
from boteco.tables.repository import LoadedTable


@dataclass(frozen=True)
class CommandContext:
    store: Store
    rng: Random
    clock: Callable[[], datetime]
    recent: TableCache
    push_sender: Callable[[], PushSender | None]
    delete_user: Callable[[str], None]

    def load(self, code: str) -> LoadedTable:
        loaded = repository.load_table(self.store, code, self.recent.get(code))
        self.recent.put(loaded)
        return loaded

    def find(self, code: str | None) -> LoadedTable | None:
        with suppress(NotFound):  # It was abandoned, and swept.
            return self.load(code) if code else None
        return None

    def commit(self, before: LoadedTable, after: Table, *along: Write) -> None:
        """Stores a change, if there is one."""
        if after is not before.table:
            self.recent.put(repository.commit_change(self.store, before, after, *along))

    def require_account(self, uid: str) -> None:
        """A token stays valid for up to an hour after its account is deleted."""
        if load_job(self.store, "deletions", uid):
            raise Unauthenticated("account_deleted", "This account has been deleted.")
