"""A device's storage, through Flet."""

import asyncio
import secrets
from collections import UserDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import flet as ft

from boteco_client.backends.protocol import storage_failed

_BROWSER_KEY = "boteco.browser_id"
_STORAGE_SECONDS = 30

_Written = UserDict[str, str | None]
"""Values by key, with None for a key that was removed."""

# Flutter reads a browser's storage only as it starts, and so misses what other tabs write. This
# process serves all the tabs, so it shares their writes here.
_WRITTEN_BY_BROWSER: WeakValueDictionary[str, _Written] = WeakValueDictionary()


class FletStorage:
    def __init__(self) -> None:
        self._written: _Written | None = None
        self._flet = ft.SharedPreferences()

    def reset(self) -> object:
        """Replaces Flet's service after a reconnection, and returns the old one."""
        retired, self._flet = self._flet, ft.SharedPreferences()
        return retired

    async def get(self, key: str) -> str | None:
        async with _storage_errors():
            written = await self._written_by_any_tab()
            value = written[key] if key in written else await self._flet.get(key)
        return value if isinstance(value, str) else None

    async def set(self, key: str, value: str) -> None:
        async with _storage_errors():
            written = await self._written_by_any_tab()
            await self._flet.set(key, value)
        written[key] = value

    async def remove(self, key: str) -> None:
        async with _storage_errors():
            written = await self._written_by_any_tab()
            await self._flet.remove(key)
        written[key] = None

    async def list_keys(self, prefix: str) -> list[str]:
        async with _storage_errors():
            keys = {*await self._written_by_any_tab(), *await self._flet.get_keys(prefix)}
        return [key for key in keys if key.startswith(prefix)]

    async def _written_by_any_tab(self) -> _Written:
        if self._written is None:
            if not (browser := await self._flet.get(_BROWSER_KEY)):
                await self._flet.set(_BROWSER_KEY, browser := secrets.token_urlsafe())
            self._written = _WRITTEN_BY_BROWSER.setdefault(str(browser), UserDict())
        return self._written


@asynccontextmanager
async def _storage_errors() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_STORAGE_SECONDS):
            yield
    except (RuntimeError, TimeoutError) as error:
        raise storage_failed(error) from error
