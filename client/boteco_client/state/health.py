"""The connection's status, which is the worst status of any pending operation."""

import asyncio
from collections.abc import Callable
from enum import IntEnum
from typing import Self

from boteco.core.errors import Unavailable

# Most waits end before anyone could read a message about them.
_QUIET_SECONDS = 1.2


class Status(IntEnum):
    FINE = 0
    CONNECTING = 1
    SENDING = 2
    SERVER_BUSY = 3
    OFFLINE = 4


class Health:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.changed = changed
        self.operations: set[PendingOperation] = set()

    @property
    def status(self) -> Status:
        return max((operation.status for operation in self.operations), default=Status.FINE)


class PendingOperation:
    """A context manager for one wait, which is shown to the player if it lasts."""

    def __init__(self, health: Health, status: Status) -> None:
        self._health, self.status = health, status
        self._timer: asyncio.TimerHandle | None = None

    def __enter__(self) -> Self:
        self._begin()
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def fail(self, cause: Unavailable) -> None:
        status = Status.SERVER_BUSY if cause.code == "server_busy" else Status.OFFLINE
        if status != self.status:
            self.status = status
            self._health.changed()
        self._begin()

    def clear(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = None
        if self in self._health.operations:
            self._health.operations.remove(self)
            self._health.changed()

    def _begin(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._show)

    def _show(self) -> None:
        self._health.operations.add(self)
        self._health.changed()
