"""Enters finished sheets in their clubs, from any screen, however long the signal takes.

It reads the stored sheets as plain JSON, so that a page loads no game's rules to run it.
"""

import asyncio
from contextlib import suppress

from boteco.core.errors import Exhausted, Failed, Refusal, Unavailable
from boteco.core.models import Json
from boteco_client.state.account import Account
from boteco_client.state.connection import Connection
from boteco_client.state.device import Device
from boteco_client.state.retry import backoff
from boteco_client.state.toasts import Toasts

SHEETS_KEY = "boteco.sheets"
_TIMEOUT_SECONDS = 20
_RETRY_SECONDS = (1, 2, 5, 10)
_RETRY_AFTER_A_LIMIT_SECONDS = 300


class SheetOutbox:
    """A sheet's `pending` command is sent until it gets the sheet a `table`, or a `refusal`."""

    def __init__(
        self, connection: Connection, account: Account, device: Device, toasts: Toasts
    ) -> None:
        self._connection, self._account = connection, account
        self._device, self._toasts = device, toasts
        self._saved, self._wake = device.stored_object(SHEETS_KEY), asyncio.Event()
        self._saved.subscribe(self.wake)

    def wake(self) -> None:
        self._wake.set()

    async def run(self) -> None:
        next_delay = backoff(*_RETRY_SECONDS)
        while True:
            self._wake.clear()
            delays = []
            for sheet_id in [key for key in self._saved.value if self._pending(key)]:
                try:
                    await self._send(sheet_id)
                except (Unavailable, TimeoutError):
                    delays.append(next_delay())
                except Refusal as refusal:
                    self._note_refusal(sheet_id, refusal)
                    delays.append(_RETRY_AFTER_A_LIMIT_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(delays, default=None)):
                    await self._wake.wait()

    def _pending(self, sheet_id: str) -> Json | None:
        stored = self._saved.value.get(sheet_id)
        return stored.get("pending") if isinstance(stored, dict) else None

    async def _send(self, sheet_id: str) -> None:
        await self._connection.identity.wait_for_sign_in()
        if self._account.blocked_by:
            raise Unavailable("unavailable", "The sheet's owner is signed out.")
        if command := self._pending(sheet_id):
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                answer = await self._connection.send_once(command)
            self._update(sheet_id, {"pending": None, "refusal": None, "table": answer["table"]})
            self._toasts.show(self._device.t("scorekeeper.entered_now"))

    def _note_refusal(self, sheet_id: str, refusal: Refusal) -> None:
        """A limit or a fault of the server's will pass. Any other refusal gives the sheet back."""
        t = self._device.t
        if isinstance(refusal, Exhausted | Failed) or refusal.code == "maintenance":
            self._update(sheet_id, {"refusal": refusal.code})
        else:
            self._update(sheet_id, {"refusal": refusal.code, "pending": None})
            self._toasts.show(t("scorekeeper.not_entered", reason=t.refusal(refusal)))

    def _update(self, sheet_id: str, changes: Json) -> None:
        self._saved.edit(
            lambda saved: {
                key: it | changes if key == sheet_id else it for key, it in saved.items()
            }
        )
        self._connection.health.changed()
