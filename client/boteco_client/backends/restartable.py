"""Running work that cannot await, such as the service, without holding up the screen.

When it comes to something slow it is broken off, that thing is awaited, and it is tried again.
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
    """No failure, so nothing that handles one may catch it."""

    def __init__(self, key: Hashable, fetch: Callable[[], Awaitable[object]]) -> None:
        self.key, self.fetch = key, fetch


async def run_restartable(work: Callable[[], _Result]) -> _Result:
    """Each try must ask the same questions as the last, as far as that one got."""
    context, results = copy_context(), dict[Hashable, Any]()
    context.run(_RESULTS.set, results)
    context.run(STEP_RUNNER.set, _run_bot)
    while True:
        try:
            return context.run(work)
        except _Suspend as suspension:
            results[suspension.key] = await suspension.fetch()


def await_result(key: Hashable, fetch: Callable[[], Awaitable[_Result]]) -> _Result:
    """For the work of `in_tries`."""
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
