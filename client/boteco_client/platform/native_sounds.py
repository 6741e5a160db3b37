"""The table's sounds, outside a browser.

On a phone Flet's audio stops the music and ignores the mute switch. The system's own short
sounds do neither.
"""

import ctypes
import os
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import get_args

import flet as ft
from flet_audio import Audio, ReleaseMode

from boteco_client.state.platform import Sound

SoundPlayer = Callable[[Sound], Coroutine[None, None, None]]
_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"


def sound_player_for(platform: ft.PagePlatform | None) -> SoundPlayer:
    if platform == ft.PagePlatform.IOS:
        return _on_ios()
    return _on_android() if platform == ft.PagePlatform.ANDROID else _on_a_desktop()


def _on_ios() -> SoundPlayer:
    core = ctypes.CDLL(_FRAMEWORK.format("CoreFoundation"))
    audio = ctypes.CDLL(_FRAMEWORK.format("AudioToolbox"))
    url_of = core.CFURLCreateFromFileSystemRepresentation
    url_of.restype = ctypes.c_void_p
    url_of.argtypes = (ctypes.c_void_p, ctypes.c_char_p, ctypes.c_long, ctypes.c_bool)
    loaded = {sound: ctypes.c_uint32() for sound in get_args(Sound)}
    for sound, number in loaded.items():
        path = bytes(_file_of(sound))
        url = ctypes.c_void_p(url_of(None, path, len(path), False))
        audio.AudioServicesCreateSystemSoundID(url, ctypes.byref(number))

    async def play(sound: Sound) -> None:
        audio.AudioServicesPlaySystemSound(loaded[sound])

    return play


def _on_android() -> SoundPlayer:
    from jnius import autoclass

    usage = autoclass("android.media.AudioAttributes").USAGE_ASSISTANCE_SONIFICATION
    attributes = autoclass("android.media.AudioAttributes$Builder")().setUsage(usage).build()
    pool = autoclass("android.media.SoundPool$Builder")().setAudioAttributes(attributes).build()
    loaded = {sound: pool.load(str(_file_of(sound)), 1) for sound in get_args(Sound)}

    async def play(sound: Sound) -> None:
        left, right, priority, repeats, speed = 1.0, 1.0, 0, 0, 1.0
        pool.play(loaded[sound], left, right, priority, repeats, speed)

    return play


def _on_a_desktop() -> SoundPlayer:
    players: dict[Sound, Audio] = {}

    async def play(sound: Sound) -> None:
        with suppress(RuntimeError, TimeoutError):  # The computer may have no speaker.
            if player := players.get(sound):
                await player.play()
            else:
                source = f"sounds/{sound}.wav"
                players[sound] = Audio(source, autoplay=True, release_mode=ReleaseMode.STOP)

    return play


def _file_of(sound: Sound) -> Path:
    return Path(os.environ.get("FLET_ASSETS_DIR", "assets"), "sounds", f"{sound}.wav").resolve()
