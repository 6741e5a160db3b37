"""Sends push messages off the commands' own threads, and not too often."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime
from threading import Lock, Semaphore
from typing import NamedTuple

from boteco.core.errors import Malformed
from boteco.core.logging import log_crash
from boteco.push.triggers import MIN_INTERVAL, PushMessage, Trigger
from boteco.users.repository import PushSubscription

SECONDS_TO_SEND = 5
_THREADS = 8
_MAX_CALLERS_WAITING = 2
_PUSH_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]*"
)

Post = Callable[[PushSubscription, PushMessage], bool]
"""Posts one message, and returns False if the subscription is dead."""


class Delivery(NamedTuple):
    to: PushSubscription
    message: PushMessage
    on_dead: Callable[[], None]


class PushSender:
    """Its rate limits are in memory, as storing them would add writes to ordinary play."""

    def __init__(self, public_key: str, post: Post) -> None:
        self.public_key, self._post = public_key, post
        self._threads, self._may_wait = (
            ThreadPoolExecutor(_THREADS),
            Semaphore(_MAX_CALLERS_WAITING),
        )
        self._lock = Lock()
        self._quiet_until: dict[tuple[str, str, str], datetime] = {}

    def throttle(self, triggers: Iterable[Trigger], now: datetime) -> list[Trigger]:
        """Returns the triggers that have not fired lately, and notes that they now have."""
        with self._lock:
            quiet = {key: until for key, until in self._quiet_until.items() if until > now}
            fresh = {(it.uid, it.source, it.message.reason): it for it in triggers}
            fresh = {key: trigger for key, trigger in fresh.items() if key not in quiet}
            self._quiet_until = quiet | {key: now + MIN_INTERVAL[key[2]] for key in fresh}
        return list(fresh.values())

    def send_all(self, deliveries: Iterable[Delivery], *, always_wait: bool = False) -> None:
        """A Cloud Function loses its processor once it has answered, so the caller waits.

        Only a few commands wait at once, or a silent push service could hold every thread.
        """
        sending = [self._threads.submit(self._send, each) for each in deliveries]
        if always_wait:
            wait(sending)
        elif sending and self._may_wait.acquire(blocking=False):
            wait(sending, SECONDS_TO_SEND)
            self._may_wait.release()

    def _send(self, delivery: Delivery) -> None:
        try:
            if not self._post(delivery.to, delivery.message):
                delivery.on_dead()
        except Exception as error:
            log_crash("push failed", error)


def require_known_service(endpoint: str) -> None:
    """A client supplies the address, so the server posts only to the browsers' own services."""
    if not _PUSH_SERVICES.fullmatch(endpoint):
        raise Malformed("unknown_push_service", "That is not the address of a known push service.")
