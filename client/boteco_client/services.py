"""What only the device can do, through Flet: keep text, pick and save files, and make a sound."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property

import flet as ft

from boteco.refusals import Refusal
from boteco_client.session.cues import Sound
from boteco_client.widgets.sounds import Sounds

_STORAGE_SECONDS = 30


class Services:
    def __init__(self) -> None:
        self._preferences, self._sounds = ft.SharedPreferences(), Sounds()

    def start_over(self) -> None:
        """A browser that reconnects has forgotten them all."""
        vars(self).pop("_picker", None)
        self._preferences, self._sounds = ft.SharedPreferences(), Sounds()

    async def get(self, key: str) -> str | None:
        async with _storing():
            value = await self._preferences.get(key)
        return value if isinstance(value, str) else None

    async def set(self, key: str, value: str) -> None:
        async with _storing():
            await self._preferences.set(key, value)

    async def pick_file(self) -> bytes | None:
        files = await self._picker.pick_files(with_data=True)
        return (files[0].bytes or b"") if files else None

    async def save_file(self, name: str, content: bytes) -> None:
        await self._picker.save_file(file_name=name, src_bytes=content)

    async def play(self, sound: Sound) -> None:
        await self._sounds.play(sound)

    @cached_property
    def _picker(self) -> ft.FilePicker:
        return ft.FilePicker()


@asynccontextmanager
async def _storing() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_STORAGE_SECONDS):
            yield
    except (RuntimeError, TimeoutError) as error:
        raise Refusal("device_storage", f"This device's storage failed: {error}") from error
