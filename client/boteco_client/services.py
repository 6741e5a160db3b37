"""What only the device can do, through Flet: keep text, pick and save files, and make a sound."""

from functools import cached_property

import flet as ft

from boteco_client.preferences import Preferences
from boteco_client.session.cues import Sound
from boteco_client.widgets.sounds import Sounds


class Services:
    def __init__(self) -> None:
        self.preferences, self._sounds = Preferences(), Sounds()

    def start_over(self) -> None:
        """A browser that reconnects has forgotten them all."""
        for service in ("_picker", "_launcher"):
            vars(self).pop(service, None)
        self.preferences.start_over()
        self._sounds = Sounds()

    async def pick_file(self) -> bytes | None:
        files = await self._picker.pick_files(with_data=True)
        return (files[0].bytes or b"") if files else None

    async def save_file(self, name: str, content: bytes) -> None:
        await self._picker.save_file(file_name=name, src_bytes=content)

    async def play(self, sound: Sound) -> None:
        await self._sounds.play(sound)

    async def tell_page(self, news: str) -> None:
        """To the scripts around Flutter, by way of assets/bridge.js."""
        await self._launcher.launch_url(f"boteco:{news}")

    @cached_property
    def _launcher(self) -> ft.UrlLauncher:
        return ft.UrlLauncher()

    @cached_property
    def _picker(self) -> ft.FilePicker:
        return ft.FilePicker()
