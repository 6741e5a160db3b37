"""Helpers for asyncio tasks."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")
Work = Coroutine[Any, Any, object]


async def run_together(*works: Work) -> None:
    """Works like a `TaskGroup`, but raises the first exception without wrapping it."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


async def run_until(result: Coroutine[Any, Any, Result], beside: Work) -> Result:
    """Runs `beside`, which ends only by raising, until there is a result."""
    waiting, running = asyncio.create_task(result), asyncio.create_task(beside)
    try:
        await asyncio.wait([waiting, running], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        return await waiting
    finally:
        waiting.cancel()
        running.cancel()


class Tasks:
    """Background tasks that are cancelled together."""

    def __init__(self, ended: Callable[[BaseException | None], None]) -> None:
        self._ended = ended
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._end)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    def _end(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            self._ended(task.exception())
