"""What a command's handler works with."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random

from boteco.core.cache import SharedCache
from boteco.core.commands import Request
from boteco.core.errors import Unauthenticated
from boteco.core.models import Json
from boteco.core.settings import Settings
from boteco.site.counters import Counts
from boteco.site.quotas import Quotas
from boteco.storage.documents import load_job
from boteco.storage.store import Store, Write
from boteco.tables.repository import TableRepository


@dataclass(frozen=True)
class CommandContext:
    store: Store
    tables: TableRepository
    rng: Random
    clock: Callable[[], datetime]
    delete_user: Callable[[str], None]
    """Deletes a user from wherever users sign in."""
    guest_token: Callable[[str], str]
    """Returns a token that signs in as this user, or refuses if they are not a guest."""
    settings: Settings
    quotas: Quotas | None
    """It is None on a player's own device, where nothing is limited."""
    unchanged: SharedCache[tuple[str, ...], Json]
    """The answers to commands that changed nothing, and so left no receipt. With them, a late copy
    that reaches this instance does not undo what its sender has done since."""

    def charge(
        self, uid: str, *, tables: int = 0, clubs: int = 0, changes: int = 0, reports: int = 0
    ) -> list[Write]:
        """Returns the writes that count something against the day's quotas, or refuses it."""
        if self.quotas is None or not (tables or clubs or changes or reports):
            return []
        cost = Counts(tables=tables, clubs=clubs, changes=changes + reports, reports=reports)
        return self.quotas.charge(uid, cost, self.clock())

    def request(self, uid: str) -> Request:
        return Request(uid, self.clock(), self.rng)

    def require_account(self, uid: str) -> None:
        """Refuses a deleted account, whose token stays valid for up to an hour."""
        if load_job(self.store, "deletions", uid):
            raise Unauthenticated("account_deleted", "This account has been deleted.")
