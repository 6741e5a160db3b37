"""Sending a command until it is answered."""

import asyncio
import secrets
from collections.abc import Callable

from boteco.model import Json
from boteco.refusals import Unavailable
from boteco_client.backends.protocol import Backend

_WAITS_SECONDS = (0.05, 0.2, 0.5, *[1] * 60)


async def send(
    backend: Backend, op: str, fields: Json, unanswered: Callable[[], None] = lambda: None
) -> Json:
    """Every attempt has the same `id`, so the command takes effect at most once."""
    command = {"op": op, "id": secrets.token_hex(8), **fields}
    for wait in _WAITS_SECONDS:
        try:
            return await backend.send(command)
        except Unavailable:
            unanswered()
            await asyncio.sleep(wait)
    return await backend.send(command)
