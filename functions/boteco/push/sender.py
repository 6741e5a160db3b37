"""Sends notices apart from the commands' own threads, and not too often."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime
from threading import Lock, Semaphore

from boteco.core.logging import log_crash
from boteco.push.triggers import QUIET, Call, PushMessage
from boteco.users.model import PushSubscription

Post = Callable[[PushSubscription, PushMessage], bool]
"""False if the subscription is dead."""
Parcel = tuple[PushSubscription, PushMessage, Callable[[], None]]
"""With what to do if it is."""

SECONDS_TO_SEND = 5
_SENDERS = 8
_CALLERS_WAITING = 2


class PushSender:
    """Its limits are in memory, as storing them would add writes to ordinary play."""

    def __init__(self, public_key: str, post: Post) -> None:
        self.public_key, self._post = public_key, post
        self._senders, self._may_wait = ThreadPoolExecutor(_SENDERS), Semaphore(_CALLERS_WAITING)
        self._lock = Lock()
        self._quiet_until: dict[tuple[str, str, str], datetime] = {}

    def due(self, calls: Iterable[Call], now: datetime) -> list[Call]:
        """Those that have not just been made, which from now on have."""
        with self._lock:
            quiet = {key: until for key, until in self._quiet_until.items() if until > now}
            fresh = {(it.uid, it.source, it.notice.reason): it for it in calls}
            fresh = {key: call for key, call in fresh.items() if key not in quiet}
            self._quiet_until = quiet | {key: now + QUIET[key[2]] for key in fresh}
        return list(fresh.values())

    def ring(self, parcels: Iterable[Parcel]) -> None:
        """A function loses its processor once it has answered, so the caller waits.

        Only a few do at once, or a silent push service could hold every thread that moves need.
        """
        sending = [self._senders.submit(self._send, *each) for each in parcels]
        if sending and self._may_wait.acquire(blocking=False):
            wait(sending, SECONDS_TO_SEND)
            self._may_wait.release()

    def _send(self, to: PushSubscription, notice: PushMessage, drop: Callable[[], None]) -> None:
        try:
            if not self._post(to, notice):
                drop()
        except Exception as error:
            log_crash("push failed", error)
