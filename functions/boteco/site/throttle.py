"""A limit on all that one person sends to one instance.

It is kept in memory, as it is for the commands that store nothing: reads, refusals and repeats.
Its own refusal costs no read.
"""

from datetime import datetime

from boteco.core.cache import SharedCache
from boteco.core.errors import Exhausted
from boteco.core.rates import Bucket, Rate

RATE = Rate(burst=10_000, per_second=1)
_PEOPLE_REMEMBERED = 10_000
# These read a page of documents, or a game's whole log.
_HEAVY = ("history", "my_data", "events", "record", "club_games", "strike_game", "delete_account")
# `watch_club` reads a club's running games. A screen that asks every 5 s must stay under the rate.
_COSTS = dict.fromkeys(_HEAVY, 20) | {"watch_club": 4}


class Throttle:
    def __init__(self) -> None:
        self._buckets = SharedCache[str, Bucket](_PEOPLE_REMEMBERED)

    def charge(self, uid: str, op: str, now: datetime) -> None:
        """Two threads may count as one, which a limit this loose can bear."""
        bucket = self._buckets.get(uid)
        if RATE.is_exceeded(bucket, now):
            raise Exhausted("too_fast", "You have sent too many commands. Wait a moment.")
        self._buckets.put(uid, RATE.add(bucket, _COSTS.get(op, 1), now))
