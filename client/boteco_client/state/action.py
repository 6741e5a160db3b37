"""What a tap does."""

from collections.abc import Callable
from typing import NamedTuple

Handler = Callable[[], object]
"""A handler may return a coroutine, which then runs for as long as its screen is open."""


class Action:
    """A `partial` that compares by value, so that a control that holds one can be memoized."""

    def __init__(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> None:
        self._call = function, args, kwargs

    def __call__(self, *more: object) -> object:
        function, args, kwargs = self._call
        return function(*args, *more, **kwargs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self._call == other._call


class NamedAction(NamedTuple):
    label: str
    run: Handler
