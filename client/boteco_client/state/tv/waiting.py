"""How a screen that nobody attends waits, and when it stops trying."""

import asyncio
from collections.abc import Callable

from boteco.core.errors import Forbidden, NotFound, Refusal

LOOK_SECONDS = 1


async def until(holds: Callable[[], object]) -> None:
    """Most of what a screen waits for depends on the time, so it looks again every second."""
    while not holds():  # noqa: ASYNC110
        await asyncio.sleep(LOOK_SECONDS)


def is_final(refusal: Refusal) -> bool:
    """Any other refusal, such as a limit or a fault of the server, may pass."""
    return isinstance(refusal, Forbidden | NotFound)
