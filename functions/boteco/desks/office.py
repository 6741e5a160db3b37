"""What the desks share."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from random import Random

from boteco.model import Json
from boteco.push.bell import Bell
from boteco.refusals import NotFound
from boteco.stores import layout
from boteco.stores.layout import Loaded
from boteco.stores.protocol import Store, Write
from boteco.stores.recent import Recent
from boteco.tables import transitions
from boteco.tables.commands import Change
from boteco.tables.table import Table


@dataclass(frozen=True)
class Office:
    store: Store
    chance: Random
    clock: Callable[[], datetime]
    recent: Recent
    bell: Callable[[], Bell | None]
    delete_user: Callable[[str], None]

    def load(self, code: str) -> Loaded:
        loaded = layout.load_table(self.store, code, self.recent.get(code))
        self.recent.put(loaded)
        return loaded

    def find(self, code: str | None) -> Loaded | None:
        with suppress(NotFound):  # It was abandoned, and swept.
            return self.load(code) if code else None
        return None

    def apply(self, loaded: Loaded, uid: str, command: Change, *along: Write) -> tuple[Table, Json]:
        after, answer = transitions.change(loaded.table, uid, command, self.clock(), self.chance)
        self.commit(loaded, after, *along)
        return after, answer

    def commit(self, before: Loaded, after: Table, *along: Write) -> None:
        """Stores a change or an upgrade, if there is either."""
        if after is not before.table or not before.is_current:
            self.recent.put(layout.commit_change(self.store, before, after, *along))
