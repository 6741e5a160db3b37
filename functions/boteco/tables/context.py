"""What a command's handler works with."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random

from boteco.core.commands import Request
from boteco.core.errors import Unauthenticated
from boteco.core.settings import Settings
from boteco.storage.documents import load_job
from boteco.storage.store import Store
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

    def request(self, uid: str) -> Request:
        return Request(uid, self.clock(), self.rng)

    def require_account(self, uid: str) -> None:
        """Refuses a deleted account, whose token stays valid for up to an hour."""
        if load_job(self.store, "deletions", uid):
            raise Unauthenticated("account_deleted", "This account has been deleted.")
