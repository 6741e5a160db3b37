"""The one document that a user has, and its loading and storing. No client reads it."""

from datetime import datetime

from pydantic import Field

from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.storage.documents import Versioned, load_document
from boteco.storage.store import Store, Write
from boteco.tables.history import Totals
from boteco.tables.model import Table, is_deleted


class PushSubscription(Model):
    endpoint: str
    p256dh: str
    auth: str
    muted: tuple[str, ...] = ()
    """Those whose nudges this device is not sent, as digests, so that it holds nobody's uid."""


class Ticket(Model):
    hash: str
    expires_at: datetime
    appearance: Json
    """The name, colour and avatar, for the browser that redeems it."""
    redeemer: str | None = None
    """The hash of the uid that used it."""


class User(Model):
    format: int = FORMAT
    totals: dict[str, Totals] = Field(default_factory=dict)
    """The totals of their games, by game."""
    subscriptions: tuple[PushSubscription, ...] = ()
    ticket: Ticket | None = None

    def without_subscription(self, endpoint: str) -> "User":
        rest = tuple(each for each in self.subscriptions if each.endpoint != endpoint)
        return self.replace(subscriptions=rest)


def user_path(uid: str) -> str:
    return f"players/{uid}"


def load_user(store: Store, uid: str) -> Versioned[User]:
    stored = load_document(store, user_path(uid))
    return Versioned(User.model_validate(stored.data), stored) if stored else Versioned(User())


def user_write(uid: str, before: Versioned[User], user: User | None) -> Write:
    data = user.replace(format=FORMAT).to_json() if user else None
    return Write(user_path(uid), data, before.over)


def totals_writes(store: Store, before: Table, after: Table) -> list[Write]:
    """Returns the writes that add a game to the totals of those whom it newly counts for.

    A game with a real pack is taken out of them again if it is struck out.
    """
    writes, counted = [], {} if before.is_struck else before.counts_for
    if after.is_struck:
        changes, times = counted, -1
    else:
        changes, times = {uid: it for uid, it in after.counts_for.items() if uid not in counted}, 1
    for uid, participant in changes.items():
        if not is_deleted(uid):
            loaded = load_user(store, uid)
            totals = dict(loaded.value.totals)
            totals[after.game] = totals.get(after.game, Totals()).with_game(participant, times)
            writes.append(user_write(uid, loaded, loaded.value.replace(totals=totals)))
    return writes
