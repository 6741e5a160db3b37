"""Runs synchronous code, such as the service, without blocking the screen.

When the code needs something slow, such as a document or a bot's move, it is aborted. That thing is
awaited, and the code runs again from the start with the result at hand.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, TypeVar

from boteco.core.models import Model
from boteco.games.bots import STEP_RUNNER, Steps

_Result = TypeVar("_Result")
_SLICE_SECONDS = 0.002
_RESULTS: ContextVar[dict[Hashable, Any]] = ContextVar("found")


class _Suspend(BaseException):
    """It is not an `Exception`, so that the work's own error handling cannot catch it."""

    def __init__(self, key: Hashable, fetch: Callable[[], Awaitable[object]]) -> None:
        self.key, self.fetch = key, fetch


async def run_restartable(work: Callable[[], _Result]) -> _Result:
    """Runs the work until it completes. Each run must ask for the same results as the last."""
    context, results = copy_context(), dict[Hashable, Any]()
    context.run(_RESULTS.set, results)
    context.run(STEP_RUNNER.set, _run_bot)
    while True:
        try:
            return context.run(work)
        except _Suspend as suspension:
            results[suspension.key] = await suspension.fetch()


def await_result(key: Hashable, fetch: Callable[[], Awaitable[_Result]]) -> _Result:
    """Returns a result inside `run_restartable`, restarting the work if it must be fetched."""
    if key not in (results := _RESULTS.get()):
        raise _Suspend(key, fetch)
    answer: _Result = results[key]
    return answer


def _run_bot(steps: Steps[_Result], views: tuple[Model, Model]) -> _Result:
    return await_result(
        tuple(view.model_dump_json() for view in views), partial(_run_in_slices, steps)
    )


async def _run_in_slices(steps: Steps[_Result]) -> _Result:
    try:
        while True:
            await asyncio.sleep(0)
            until = time.perf_counter() + _SLICE_SECONDS
            while time.perf_counter() < until:
                next(steps)
    except StopIteration as end:
        result: _Result = end.value
        return result
