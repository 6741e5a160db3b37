"""Sending a command until it is answered."""

import asyncio
import random
import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, repeat

from boteco.core.errors import Unavailable
from boteco.core.models import Json
from boteco_client.backends.protocol import Send

GIVE_UP_SECONDS = 120
_RETRY_SECONDS = (0.1, 0.3, 0.6, 1, 2)
_TIMEOUT_SECONDS = (4, 6, 8)
RESUBSCRIBE_SECONDS = (0.3, 0.6, 1)


async def deliver(send: Send, command: Json, failed: Callable[[Unavailable], None]) -> Json:
    """Retries with the same `id`, so that the command takes effect at most once.

    An unanswered attempt keeps running beside the next, as it may only be slow.
    """
    command = with_id(command)
    next_delay, next_timeout = backoff(*_RETRY_SECONDS), backoff(*_TIMEOUT_SECONDS)
    attempts: set[asyncio.Future[Json]] = set()
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_UP_SECONDS):
                while True:
                    attempts.add(_attempt(send, command))
                    ended, attempts = await asyncio.wait(
                        attempts, timeout=next_timeout(), return_when=asyncio.FIRST_COMPLETED
                    )
                    for attempt in ended:
                        try:
                            return attempt.result()
                        except Unavailable as cause:
                            failed(cause)
                            next_timeout = backoff(*_TIMEOUT_SECONDS)
                    if ended:
                        await asyncio.sleep(next_delay())
    finally:
        for attempt in attempts:
            attempt.cancel()
    raise Unavailable("given_up", f"No answer came in {GIVE_UP_SECONDS} seconds.")


def new_id() -> str:
    return secrets.token_hex(8)


def with_id(command: Json) -> Json:
    return {"id": new_id()} | command


def backoff(*seconds: float) -> Callable[[], float]:
    """Returns a function that gives each delay in turn, with jitter, and then repeats the last."""
    waits = chain(seconds, repeat(seconds[-1]))
    return lambda: next(waits) * random.uniform(0.7, 1)


def _attempt(send: Send, command: Json) -> asyncio.Future[Json]:
    attempt = asyncio.ensure_future(send(command))
    # This stops asyncio from logging a failure that comes after another attempt's answer.
    attempt.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
    return attempt
