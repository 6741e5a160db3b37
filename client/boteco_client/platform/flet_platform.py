"""Implements `Platform` with Flet: files, sharing, sound and messages to the page's JavaScript.

iOS allows most of these only inside a tap, and a round trip to Python is too late. So they are
client actions that a button carries, or are left to the page's scripts.
"""

import asyncio
import json
import logging
import time
from base64 import b64encode
from contextlib import suppress
from datetime import tzinfo
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import flet as ft

from boteco.core.errors import Refusal
from boteco_client.locales import LANGUAGES, Translator
from boteco_client.locales.dates import Region
from boteco_client.platform.storage import FletStorage
from boteco_client.state.platform import Sound
from boteco_client.state.storage import Storage
from boteco_client.state.tasks import Tasks

if TYPE_CHECKING:
    from boteco_client.platform.native_sounds import SoundPlayer

_CUE_DELAY_SECONDS = 0.01


def _event_url(event: str, **details: str) -> str:
    return f"boteco:{event}?{urlencode(details)}"


def _find_zone(name: str) -> tzinfo | None:
    from zoneinfo import ZoneInfo  # The hosted site does not need it.

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # Some browsers name a zone that does not exist.
        return None


def _log_failure(error: BaseException | None) -> None:
    if error is not None:
        logging.getLogger(__name__).error("A cue failed", exc_info=error)


class FletPlatform:
    def __init__(self, page: ft.Page) -> None:
        self._page, self.storage = page, FletStorage()
        self._picked: asyncio.Future[bytes | None] | None = None
        # Flet unregisters a dropped service at some later event, and fails if the socket has shut.
        self._retired: list[object] = []
        # Unlike other tasks, these request no paint when they end.
        self._tasks = Tasks(_log_failure)
        self._next_cue: dict[str, str] = {}
        self._holds_wake_lock: bool | None = False
        """None after a lost connection, through which the page may or may not have kept it."""
        self._screenshot = ft.Ref[ft.Screenshot]()
        self._screenshot_size = (360.0, 640.0)
        self.can_share = self.can_push = False
        self.can_play_sound = not page.web
        self.browser_kind = "other"
        hours_behind = round(time.timezone / 3600)
        self.time_zone = f"Etc/GMT{hours_behind:+}"
        """A browser replaces this with its real zone, which includes summer time."""
        self.region = Region()

    async def load_capabilities(self, storage: Storage) -> None:
        if not self._page.web:
            self.can_share = is_a_phone = bool(
                self._page.platform and self._page.platform.is_mobile()
            )
            self.region = Region(
                has_12_hours=is_a_phone and not self._page.media.always_use_24_hour_format
            )
            return
        with suppress(Refusal):
            capabilities = json.loads(
                await storage.get("boteco.abilities") or "{}"
            )  # The page's script stores it.
            self.can_share = bool(capabilities.get("can_share"))
            self.can_push = bool(capabilities.get("can_push"))
            self.browser_kind = capabilities.get("browser_kind", "other")
            self.time_zone = capabilities.get("time_zone") or self.time_zone
            self.region = Region(
                # Pyodide has no table of zones, and needs none: its local time is the browser's.
                None if self._page.pyodide else _find_zone(self.time_zone),
                bool(capabilities.get("has_12_hours")),
                bool(capabilities.get("is_month_first")),
            )

    def disconnect(self) -> None:
        """Cancels the calls that a browser that has gone will never answer."""
        self._tasks.cancel()
        self._next_cue = {}

    def reset(self) -> None:
        """Drops Flet's services, which a browser forgets when it reconnects."""
        cached = (
            "pick_file_action",
            "_picker",
            "_launcher",
            "_player",
            "_sharer",
            "_haptics",
            "_wakelock",
        )
        self._holds_wake_lock = None
        self._retired += [vars(self).pop(name) for name in cached if name in vars(self)]
        self._retired.append(self.storage.reset())

    @property
    def is_in_a_browser(self) -> bool:
        return self._page.web

    @cached_property
    def pick_file_action(self) -> ft.ClientAction:
        return ft.PickFiles(self._picker, with_data=True, cancel_upload_on_window_blur=False)

    async def wait_for_file(self) -> bytes | None:

        self._picked = asyncio.get_running_loop().create_future()
        return await self._picked

    async def save_file(self, t: Translator, name: str, text: str) -> None:
        if not self._page.web:
            await self._picker.save_file(file_name=name, src_bytes=text.encode())
        elif self._page.platform == ft.PagePlatform.IOS:  # iOS needs another tap to save.
            offer = t("action.save_file", name=name)
            self.notify_page("offer", name=name, text=text, offer=offer)
        else:
            self.notify_page("save", name=name, text=text)

    def wrap_for_screenshot(self, control: ft.Control) -> ft.Control:
        measured = ft.Container(control, on_size_change=self._on_size_change)
        return ft.Screenshot(content=measured, ref=self._screenshot)

    async def share_screenshot(self, t: Translator, name: str, text: str) -> None:
        assert self._screenshot.current is not None
        page, (width, height) = self._page, self._screenshot_size
        # Flutter's WebAssembly renderer gives every picture the size of the window.
        fits = min((page.width or width) / width, (page.height or height) / height)
        ratio = float(fits * (page.media.device_pixel_ratio or 1))
        picture = await self._screenshot.current.capture(pixel_ratio=ratio)
        if not page.web:
            file = ft.ShareFile.from_bytes(picture, mime_type="image/png", name=name)
            await self._sharer.share_files([file], text=text)
            return
        labels = {each: t(f"share.{each}") for each in ("button", "save", "copy")}
        size = {"width": f"{width * ratio:.0f}", "height": f"{height * ratio:.0f}"}
        details = {"name": name, "text": text, "png": b64encode(picture).decode()}
        self.notify_page("picture", close=t("action.close"), **details, **size, **labels)

    def play(self, sound: Sound) -> None:
        if self._page.web:
            self._cue(sound=sound)
        else:
            self._tasks.start(self._player(sound))

    def vibrate(self) -> None:
        if self._page.web:
            self._cue(buzz="yes")
        elif self._page.platform and self._page.platform.is_mobile():
            self._tasks.start(self._haptics.vibrate())

    def set_tab_title(self, title: str, table: str) -> None:

        self._cue(title=title, table=table)

    def set_wake_lock(self, *, is_held: bool) -> None:
        """Keeps the screen on, or lets it sleep."""
        if is_held == self._holds_wake_lock:
            return
        self._holds_wake_lock = is_held
        if self._page.web:  # The page's script takes it again each time that the page is shown.
            self.notify_page("wake_lock", held="yes" if is_held else "no")
        else:
            self._tasks.start(self._wakelock.enable() if is_held else self._wakelock.disable())

    def set_language(self, language: str) -> None:
        """Flutter uses it for its own menus, and for `<html lang>`, which screen readers follow."""
        wanted = ft.LocaleConfiguration(list(map(ft.Locale, LANGUAGES)), ft.Locale(language))
        if self._page.locale_configuration != wanted:
            self._page.locale_configuration = wanted
            self._page.update()

    def notify_page(self, event: str, **details: str) -> None:
        if self._page.web:
            self._tasks.start(self._launcher.launch_url(_event_url(event, **details)))

    def page_action(self, event: str, **details: str) -> ft.ClientAction:
        return ft.OpenUrl(_event_url(event, **details))

    def _on_size_change(self, event: "ft.LayoutSizeChangeEvent[ft.LayoutControl]") -> None:
        self._screenshot_size = event.width, event.height

    def _cue(self, **details: str) -> None:
        """Sends one move's sound, vibration and title as one message, after its paint."""

        async def send() -> None:
            await asyncio.sleep(_CUE_DELAY_SECONDS)
            cue, self._next_cue = self._next_cue, {}
            self.notify_page("cue", **cue)

        if not self._next_cue:
            self._tasks.start(send())
        self._next_cue |= details

    def _on_file_picked(self, event: ft.FilePickerResultEvent) -> None:
        if self._picked and not self._picked.done():
            self._picked.set_result((event.files[0].bytes or b"") if event.files else None)

    @cached_property
    def _launcher(self) -> ft.UrlLauncher:
        return ft.UrlLauncher()

    @cached_property
    def _haptics(self) -> ft.HapticFeedback:
        return ft.HapticFeedback()

    @cached_property
    def _wakelock(self) -> ft.Wakelock:
        return ft.Wakelock()

    @cached_property
    def _sharer(self) -> ft.Share:
        return ft.Share()

    @cached_property
    def _picker(self) -> ft.FilePicker:
        return ft.FilePicker(on_result=self._on_file_picked)

    @cached_property
    def _player(self) -> "SoundPlayer":
        from boteco_client.platform.native_sounds import sound_player_for

        return sound_player_for(self._page.platform)
