"""The table's three quiet sounds."""

from contextlib import suppress
from typing import TYPE_CHECKING

from boteco_client.session.cues import Sound

if TYPE_CHECKING:
    from flet_audio import Audio


class Sounds:
    def __init__(self) -> None:
        self._players: dict[Sound, Audio] = {}

    async def play(self, sound: Sound) -> None:
        from flet_audio import Audio, ReleaseMode  # Here, as the home screen is silent.

        # A browser refuses sound until the page has been touched, and that is no error.
        with suppress(RuntimeError, TimeoutError):
            if player := self._players.get(sound):
                await player.play()
            else:
                source = f"sounds/{sound}.wav"
                self._players[sound] = Audio(source, autoplay=True, release_mode=ReleaseMode.STOP)
