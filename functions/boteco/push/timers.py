"""Reminders for a server that keeps running, as `boteco play` does."""

from collections.abc import Callable
from datetime import UTC, datetime
from threading import Lock, Timer

from boteco.core.logging import log_crash
from boteco.push.reminders import WAITING_AFTER, Reminder


class ReminderTimers:
    def __init__(self, remind: Callable[[Reminder], None]) -> None:
        self._remind, self._lock = remind, Lock()
        self._timers: dict[str, Timer] = {}
        self._is_closed = False

    def schedule(self, reminder: Reminder) -> None:
        timer = Timer((reminder.at - datetime.now(UTC)).total_seconds(), self._run, [reminder])
        timer.daemon = True
        with self._lock:
            if not self._is_closed and self._timers.setdefault(reminder.id, timer) is timer:
                timer.start()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for timer in self._timers.values():
                timer.cancel()

    def _run(self, reminder: Reminder) -> None:
        try:
            self._remind(reminder)
        except Exception as error:
            log_crash("reminder failed", error)
            self.schedule(reminder.replace(at=datetime.now(UTC) + WAITING_AFTER))
        finally:
            with self._lock:
                del self._timers[reminder.id]
