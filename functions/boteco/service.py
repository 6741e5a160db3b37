"""The table service: load, apply, commit if unchanged, and start again if someone was faster."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from random import Random, SystemRandom

from boteco.clubs import handlers as clubs
from boteco.clubs.commands import ClubCommand
from boteco.commands import AnyCommand, parse_command
from boteco.core.errors import Failed, Refusal, Unavailable
from boteco.core.logging import log, log_crash
from boteco.core.models import Json
from boteco.push import handlers as push
from boteco.push.commands import PushCommand
from boteco.push.sender import PushSender
from boteco.storage.store import Conflict, Store
from boteco.tables import handlers as tables
from boteco.tables.cache import TableCache
from boteco.tables.context import CommandContext
from boteco.users import handlers as users
from boteco.users.commands import PlayerCommand

# Each lost race is someone else's win, so this many callers at once all get through.
ATTEMPTS = 24
_FIRST_WAIT_SECONDS = 0.01
_LONGEST_WAIT_SECONDS = 0.4


@dataclass(frozen=True)
class TableService:
    store: Store
    # With a seed to guess, a player could work out the deal, or run a bot and read its mind.
    rng: Random = field(default_factory=SystemRandom)
    clock: Callable[[], datetime] = field(default=partial(datetime.now, UTC))
    push_sender: Callable[[], PushSender | None] = field(default=lambda: None)
    """Asked for only when it is needed, so that no move waits for its libraries."""
    delete_user: Callable[[str], None] = field(default=lambda _uid: None)
    """From wherever users sign in."""
    _recent: TableCache = field(default_factory=TableCache, init=False)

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

    def _answer(self, uid: str, command: AnyCommand) -> Json:
        context = CommandContext(
            self.store, self.rng, self.clock, self._recent, self.push_sender, self.delete_user
        )
        for attempt in range(ATTEMPTS):
            try:
                if isinstance(command, ClubCommand):
                    return clubs.answer(context, uid, command)
                if isinstance(command, PlayerCommand):
                    return users.answer(context, uid, command)
                if isinstance(command, PushCommand):
                    return push.answer(context, uid, command)
                return tables.answer(context, uid, command, trusts_memory=attempt == 0)
            except Conflict:
                if attempt:  # The first is more often a stale memory than a race.
                    longest = min(_FIRST_WAIT_SECONDS * 2**attempt, _LONGEST_WAIT_SECONDS)
                    time.sleep(self.rng.uniform(0, longest))
        raise Unavailable("unavailable", "The table is too busy.")
