"""Long decisions, written in short steps for a caller that has a screen to attend to."""

from collections.abc import Callable, Generator
from contextvars import ContextVar
from functools import wraps
from random import Random
from typing import Any, TypeVar

from boteco.core.models import Model

_Result = TypeVar("_Result")
_Public = TypeVar("_Public", bound=Model)
_Private = TypeVar("_Private", bound=Model)

Steps = Generator[None, None, _Result]
"""It yields wherever it can be put down and taken up again."""


def finish(steps: Steps[_Result]) -> _Result:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: _Result = end.value
        return result


THINK: ContextVar[Callable[[Steps[Any], tuple[Model, Model]], Any]] = ContextVar(
    "think", default=lambda steps, _views: finish(steps)
)
"""What takes a decision's steps. It is also given the views that they start from."""


def stepwise(
    steps: Callable[[_Public, _Private, Random], Steps[_Result]],
) -> Callable[[_Public, _Private, Random], _Result]:
    @wraps(steps)
    def decide(public: _Public, private: _Private, rng: Random) -> _Result:
        result: _Result = THINK.get()(steps(public, private, rng), (public, private))
        return result

    return decide
