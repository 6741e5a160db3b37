"""The table service: load, apply, commit if unchanged, and start again if someone was faster."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from random import Random, SystemRandom

from boteco.logs import log, log_crash
from boteco.model import Json
from boteco.refusals import Failed, NotFound, Refusal, Unavailable
from boteco.stores import layout
from boteco.stores.layout import Loaded
from boteco.stores.protocol import Conflict, Store, Write
from boteco.stores.recent import Recent
from boteco.tables import transitions
from boteco.tables.codes import new_code, parse_code
from boteco.tables.commands import (
    Change,
    Command,
    Create,
    Leave,
    Peek,
    Read,
    Rematch,
    parse_command,
)
from boteco.tables.hints import hint_for
from boteco.tables.log import events_for, record_for
from boteco.tables.table import Table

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
    _recent: Recent = field(default_factory=Recent, init=False)

    def handle(self, uid: str, data: object) -> Json:
        """Answers one command from a user whose identity is already proved, or raises `Refusal`."""
        started, op, outcome = time.perf_counter(), "unknown", "internal"
        try:
            command = parse_command(data)
            op = command.op
            answer, outcome = self._answer(uid, command), "ok"
        except Refusal as refusal:
            outcome = refusal.code
            raise
        except Exception as error:
            log_crash(f"command {op} failed", error)
            raise Failed("internal", "The server failed, and has logged why.") from error
        finally:
            took = round(1000 * (time.perf_counter() - started), 1)
            log("command", op=op, uid=uid, outcome=outcome, milliseconds=took)
        return answer

    def _answer(self, uid: str, command: Command) -> Json:
        for attempt in range(ATTEMPTS):
            try:
                match command:
                    case Create():
                        return self._create(uid, command)
                    case Rematch():
                        return self._rematch(uid, command)
                    case Leave():
                        return self._leave(uid, command)
                    case Peek():
                        return self._peek(command)
                    case Read():
                        return self._read(uid, command)
                    case _:
                        return self._change(uid, command, trusts_memory=attempt == 0)
            except Conflict:
                longest = min(_FIRST_WAIT_SECONDS * 2**attempt, _LONGEST_WAIT_SECONDS)
                time.sleep(self.chance.uniform(0, longest))
        raise Unavailable("unavailable", "The table is too busy.")

    def _create(self, uid: str, command: Create) -> Json:
        if answer := layout.load_creation(self.store, uid, command.id):
            return answer
        table, answer = transitions.create(command, uid, new_code(self.chance), self.clock())
        hosting = layout.hosting_write(self.store, uid, table.code)
        self.store.commit([*layout.creation_writes(table), hosting])
        return answer

    def _change(self, uid: str, command: Change, *, trusts_memory: bool) -> Json:
        """Tries the table as this service last left it, which saves a read.

        That copy may be out of date. The commit checks it, so it may change a table; but it may
        not refuse a command, nor find that there is nothing to do.
        """
        code = parse_code(command.table)
        if trusts_memory and (recent := self._recent.get(code)):
            after = recent.table
            with suppress(Refusal):
                after, answer = transitions.change(after, uid, command, self.clock(), self.chance)
            if after is not recent.table:
                self._commit(recent, after)
                return answer
        _, answer = self._apply(self._load(code), uid, command)
        return answer

    def _apply(self, loaded: Loaded, uid: str, command: Change) -> tuple[Table, Json]:
        after, answer = transitions.change(loaded.table, uid, command, self.clock(), self.chance)
        self._commit(loaded, after)
        return after, answer

    def _leave(self, uid: str, command: Leave) -> Json:
        """Leaves the rematch too, if they were only carried into it."""
        table, answer = self._apply(self._load(parse_code(command.table)), uid, command)
        sequel = self._sequel_to(table)
        if sequel and transitions.has_left_before(sequel.table, table, uid):
            self._apply(sequel, uid, command)
        return answer

    def _rematch(self, uid: str, command: Rematch) -> Json:
        """Whoever asks first opens it, and everyone else is told the same code."""
        loaded = self._load(parse_code(command.table))
        loaded.table.require_welcome(uid)
        loaded.table.name_of(uid)
        if sequel := self._sequel_to(loaded.table):
            self._commit(sequel, transitions.follow(sequel.table, uid, command.id))
            return {"table": sequel.table.code}
        code = new_code(self.chance)
        after, opened = transitions.rematch(loaded.table, uid, command.id, code, self.clock())
        self._commit(loaded, after, *layout.creation_writes(opened))
        return {"table": code}

    def _sequel_to(self, table: Table) -> Loaded | None:
        with suppress(NotFound):  # It was abandoned, and swept.
            return self._load(table.rematch) if table.rematch else None
        return None

    def _peek(self, command: Peek) -> Json:
        table = layout.load_document(self.store, parse_code(command.table))
        names = [seat.name for seat in table.seats]
        seen: Json = {"game": table.game, "title": table.title, "status": table.status}
        return seen | {"names": names} | ({"host": table.host_name} if command.with_host else {})

    def _read(self, uid: str, command: Read) -> Json:
        loaded = self._load(parse_code(command.table))
        table, load_page = loaded.table, partial(layout.load_page, self.store, loaded.table.code)
        table.require_welcome(uid)
        if command.op == "hint":
            answer = hint_for(table, uid, self.chance)
        elif command.op == "events":
            answer = events_for(table, uid, command.types, load_page)
        else:
            answer = record_for(table, uid, load_page).to_json()
        self._commit(loaded, table)
        return answer

    def _load(self, code: str) -> Loaded:
        loaded = layout.load_table(self.store, code, self._recent.get(code))
        self._recent.put(loaded)
        return loaded

    def _commit(self, before: Loaded, after: Table, *along: Write) -> None:
        """Stores a change or an upgrade, if there is either."""
        if after is not before.table or not before.is_current:
            self._recent.put(layout.commit_change(self.store, before, after, *along))
