"""What an instance of the service remembers between commands."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class SharedCache(Generic[_Key, _Value]):
    """Keeps the values that were used last. It is safe to share between threads."""

    def __init__(self, size: int, size_of: Callable[[_Value], int] | None = None) -> None:
        self._lock, self._values = Lock(), LRUCache[_Key, _Value](size, size_of)

    def get(self, key: _Key) -> _Value | None:
        with self._lock:
            return self._values.get(key)

    def put(self, key: _Key, value: _Value) -> _Value:
        with self._lock:
            self._values[key] = value
        return value
