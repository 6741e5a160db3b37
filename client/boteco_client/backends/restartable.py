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
_FOUND: ContextVar[dict[Hashable, Any]] = ContextVar("found")


class _NotYet(BaseException):
    """No failure, so nothing that handles one may catch it."""

    def __init__(self, question: Hashable, find: Callable[[], Awaitable[object]]) -> None:
        self.question, self.find = question, find


async def in_tries(work: Callable[[], _Result]) -> _Result:
    """Each try must ask the same questions as the last, as far as that one got."""
    context, found = copy_context(), dict[Hashable, Any]()
    context.run(_FOUND.set, found)
    context.run(STEP_RUNNER.set, _think)
    while True:
        try:
            return context.run(work)
        except _NotYet as wanted:
            found[wanted.question] = await wanted.find()


def awaited(question: Hashable, find: Callable[[], Awaitable[_Result]]) -> _Result:
    """For the work of `in_tries`."""
    if question not in (found := _FOUND.get()):
        raise _NotYet(question, find)
    answer: _Result = found[question]
    return answer


def _think(steps: Steps[_Result], views: tuple[Model, Model]) -> _Result:
    return awaited(tuple(view.model_dump_json() for view in views), partial(_in_slices, steps))


async def _in_slices(steps: Steps[_Result]) -> _Result:
    try:
        while True:
            await asyncio.sleep(0)
            until = time.perf_counter() + _SLICE_SECONDS
            while time.perf_counter() < until:
                next(steps)
    except StopIteration as end:
        result: _Result = end.value
        return result
