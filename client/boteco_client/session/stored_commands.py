"""Unanswered commands in the device's storage, so that a reload does not lose them."""

import asyncio
import time
from contextlib import suppress

from boteco.commands import AnyCommand
from boteco.core.errors import Refusal
from boteco.core.models import Json, Model
from boteco_client.session.storage import Saved

_SYNC_SECONDS = 1


class StoredCommand(Model):
    uid: str
    """Of the only user that it may be sent as."""
    made_at: float
    fields: Json


class StoredCommands:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved

    def by_id(self) -> dict[str, StoredCommand]:
        """Oldest first."""
        return {key: StoredCommand.model_validate(each) for key, each in self._saved.value.items()}

    def add(self, command: AnyCommand, uid: str) -> None:
        fields = command.model_dump(mode="json", exclude_none=True)
        entry = {"uid": uid, "made_at": time.time(), "fields": fields}
        self._saved.edit(lambda stored: {**stored, command.id: stored.get(command.id, entry)})

    def remove(self, command_id: str) -> None:
        self._saved.edit(lambda stored: {k: v for k, v in stored.items() if k != command_id})

    async def has(self, command_id: str) -> bool:
        """False once any tab has had its answer, or has taken it back."""
        with suppress(Refusal, TimeoutError):  # Slow or broken storage must not hold up a move.
            async with asyncio.timeout(_SYNC_SECONDS):
                await self._saved.sync()
        return command_id in self._saved.value
