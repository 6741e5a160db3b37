"""Sending a command until it is answered."""

import asyncio
import secrets

from boteco.model import Json
from boteco.refusals import Unavailable
from boteco_client.backends.protocol import Backend

_WAITS_SECONDS = (0.2, 0.5, 1, 2, 4)


async def send(backend: Backend, op: str, **fields: object) -> Json:
    """Every attempt has the same `id`, so the command takes effect at most once."""
    command = {"op": op, "id": secrets.token_hex(8), **fields}
    for wait in _WAITS_SECONDS:
        try:
            return await backend.send(command)
        except Unavailable:
            await asyncio.sleep(wait)
    return await backend.send(command)
