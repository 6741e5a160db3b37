"""The table service: load, apply, commit if unchanged, and start again if someone was faster."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from random import Random, SystemRandom

from boteco.model import Json
from boteco.refusals import Unavailable
from boteco.stores import layout
from boteco.stores.protocol import Conflict, Store
from boteco.tables import transitions
from boteco.tables.codes import new_code, parse_code
from boteco.tables.commands import Change, Create, GetRecord, parse_command
from boteco.tables.log import record_for

# Each lost race is someone else's win, so this many callers at once all get through.
ATTEMPTS = 24
_FIRST_WAIT_SECONDS = 0.01
_LONGEST_WAIT_SECONDS = 0.4


@dataclass(frozen=True)
class TableService:
    store: Store
    # With a seed to guess, a player could work out the deal, or run a bot and read its mind.
    chance: Random = field(default_factory=SystemRandom)
    clock: Callable[[], datetime] = field(default=partial(datetime.now, UTC))

    def handle(self, uid: str, data: object) -> Json:
        """Answers one command from a user whose identity is already proved, or raises `Refusal`."""
        command = parse_command(data)
        if isinstance(command, GetRecord):
            return self._record(uid, command)
        for attempt in range(ATTEMPTS):
            try:
                if isinstance(command, Create):
                    return self._create(uid, command)
                return self._change(uid, command)
            except Conflict:
                longest = min(_FIRST_WAIT_SECONDS * 2**attempt, _LONGEST_WAIT_SECONDS)
                time.sleep(self.chance.uniform(0, longest))
        raise Unavailable("unavailable", "The table is too busy.")

    def _create(self, uid: str, command: Create) -> Json:
        if answer := layout.load_creation(self.store, uid, command.id):
            return answer
        table, answer = transitions.create(command, uid, new_code(self.chance), self.clock())
        self.store.commit(layout.creation_writes(table, command.id))
        return answer

    def _change(self, uid: str, command: Change) -> Json:
        before, stored = layout.load_table(self.store, parse_code(command.table))
        after, answer = transitions.change(before, uid, command, self.clock(), self.chance)
        if after is not before:
            self.store.commit(layout.change_writes(before, stored, after))
        return answer

    def _record(self, uid: str, command: GetRecord) -> Json:
        table, _ = layout.load_table(self.store, parse_code(command.table))
        return record_for(table, uid, partial(layout.load_page, self.store, table.code)).to_json()
