"""The server's time, on a device whose own clock may be wrong."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from boteco.core.errors import Refusal, Unavailable
from boteco_client.backends.protocol import Send
from boteco_client.state.retry import with_id
from boteco_client.state.storage import Storage

_TOLERANCE_SECONDS = 1
_CHECK_SECONDS = 2
_TIMEOUT_SECONDS = 20
_MAX_SAMPLES = 3


class ServerClock:
    """The offset is stored, so that a reload shows the right time before the server answers."""

    def __init__(self, send: Send, storage: Storage, key: str) -> None:
        self._send, self._storage, self._key = send, storage, key
        self._offset = self._stored_offset = 0.0
        self._measured_epoch: float | None = None
        self._measuring = asyncio.Lock()

    def timestamp(self) -> float:
        return time.time() + self._offset

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.timestamp(), UTC)

    def note_past(self, moment: datetime) -> None:
        """A document may arrive late, so its time shows only that the server's is no earlier."""
        self._offset = max(self._offset, moment.timestamp() - time.time())

    async def run(self, changed: Callable[[], None]) -> None:
        """Measures once, and again whenever the device has slept or its clock has been set."""
        if self._measured_epoch is None:
            with suppress(Refusal, ValueError):
                stored = float(await self._storage.get(self._key) or 0)
                if stored and math.isfinite(stored):
                    self._offset = self._stored_offset = stored
                    changed()
        while True:
            async with self._measuring:  # Two lists on one screen share an answer.
                await self._measure_if_due(changed)
            await asyncio.sleep(_CHECK_SECONDS)

    async def _measure_if_due(self, changed: Callable[[], None]) -> None:
        epoch = time.time() - time.monotonic()
        if self._measured_epoch is None or not _is_close(epoch, self._measured_epoch):
            try:
                await self._measure(changed)
            except (Unavailable, TimeoutError):
                return
            except Refusal:  # Asking again would not help.
                pass
            self._measured_epoch = epoch

    async def _measure(self, changed: Callable[[], None]) -> None:
        for _ in range(_MAX_SAMPLES):
            sent_at, before = time.time(), self._offset
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                answer = await self._send(with_id({"op": "clock"}))
            now = datetime.fromisoformat(answer["now"]).timestamp()
            # The server read its clock at some time during the call. The offset moves only as far
            # as that demands, so a slow answer does not spoil a clock that is right.
            least, most = now - time.time(), now - sent_at
            self._offset = min(max(self._offset, least), most)
            if self._offset != before:
                changed()
            if _is_close(least, most):
                break
        if not _is_close(self._offset, self._stored_offset):
            self._stored_offset = self._offset
            await self._storage.set(self._key, f"{self._offset:.3f}")


def _is_close(seconds: float, other: float) -> bool:
    return abs(seconds - other) < _TOLERANCE_SECONDS
