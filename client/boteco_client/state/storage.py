"""JSON objects in the device's storage, which all of a browser's tabs share."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import NamedTuple, Protocol
from weakref import WeakMethod

from boteco.core.errors import Refusal
from boteco.core.models import Json

Edit = Callable[[Json], Json]


class Storage(Protocol):
    """A key-value store that raises a `Refusal` when it fails."""

    async def get(self, key: str) -> str | None: ...

    async def set(self, key: str, value: str) -> None: ...


class StoredObject:
    """A JSON object. Each edit is applied to what is stored, so as not to undo another tab's."""

    def __init__(self, storage: Storage, key: str, synced: Callable[[], None]) -> None:
        self._storage, self._key, self._synced = storage, key, synced
        self._unsaved: list[Edit] = []
        self._lock = asyncio.Lock()
        self._saving: asyncio.Task[None] | None = None
        self._subscribers: list[WeakMethod[Callable[[], None]]] = []
        self.value: Json = {}
        self.has_failed = False
        """Whether the storage refused the last edits, which a reload would then lose."""

    def subscribe(self, method: Callable[[], None]) -> None:
        """Calls the method when another tab's edits arrive, for as long as its object lives."""
        self._subscribers = [*(each for each in self._subscribers if each()), WeakMethod(method)]

    def edit(self, edit: Edit) -> None:
        self.value = edit(self.value)
        self._unsaved.append(edit)
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save())

    async def sync(self) -> None:
        async with self._lock:
            stored = _object_in(await self._storage.get(self._key))
            if edits := self._unsaved[:]:
                stored = _edited(stored, edits)
                await self._storage.set(self._key, json.dumps(stored, ensure_ascii=False))
                del self._unsaved[: len(edits)]
            before, self.value = self.value, _edited(stored, self._unsaved)
            had_failed, self.has_failed = self.has_failed, False
        if self.value != before or had_failed:
            for method in filter(None, (each() for each in self._subscribers)):
                method()
            self._synced()

    async def _save(self) -> None:
        try:
            while self._unsaved:
                await self.sync()
        except Refusal:  # The edits wait for the next `sync`.
            if not self.has_failed:
                self.has_failed = True
                self._synced()


def _edited(value: Json, edits: list[Edit]) -> Json:
    return reduce(lambda so_far, edit: edit(so_far), edits, value)


def _object_in(text: str | None) -> Json:
    with suppress(ValueError):
        if isinstance(value := json.loads(text or "{}"), dict):
            return value
    return {}


class _Change(NamedTuple):
    start: int
    end: int
    typed: str


def merge_text(base: str, mine: str, theirs: str) -> str:
    """Applies both changes to `base`. Where they touch the same place, both texts are kept."""
    if base in (mine, theirs) or mine == theirs:
        return theirs if mine == base else mine
    first, second = sorted((_change(base, theirs), _change(base, mine)), key=lambda it: it.start)
    between, rest = base[first.end : second.start], base[max(first.end, second.end) :]
    return base[: first.start] + first.typed + between + second.typed + rest


def _change(before: str, after: str) -> _Change:
    start = _common_length(before, after)
    same_end = _common_length(before[start:][::-1], after[start:][::-1])
    return _Change(start, len(before) - same_end, after[start : len(after) - same_end])


def _common_length(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)
