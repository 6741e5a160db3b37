"""What a screen may ask of the app around it."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Protocol

import flet as ft
from pydantic import Field

from boteco.model import Json, Model
from boteco_client.backends.protocol import Backend
from boteco_client.locales import Words
from boteco_client.widgets.sounds import Sound

Work = Coroutine[Any, Any, object]


class Profile(Model):
    """What this device remembers about its player."""

    name: str = ""
    color: str | None = None
    language: str | None = None
    """None follows the device."""
    sound: bool = True
    less_motion: bool = False
    four_colors: bool = False
    notes: dict[str, Json] = Field(default_factory=dict)
    """What layouts keep about the last few tables, by code."""


async def _no_file(_name: str) -> None:
    return None


@dataclass(frozen=True)
class Site:
    """How this copy of the client is being served."""

    backend: Callable[[], Backend]
    credential_key: str
    """Where a device keeps its credential: each back end has its own users."""
    address: str | None = None
    """For invitations, where it differs from the address that the page was opened at."""
    deck_file: Callable[[str], Awaitable[bytes | None]] = _no_file
    """The file of this name in the operator's decks folder."""
    pace: float = 1.0
    """What every pause between events is multiplied by."""


class Screen(Protocol):
    def view(self) -> ft.Control: ...


class Shell(Protocol):
    site: Site
    backend: Backend
    t: Words
    profile: Profile
    open_sheets: dict[str, str | None]
    """By table. It outlasts a dropped connection."""
    query: dict[str, str]
    """Of the link that opened this screen."""

    @property
    def size(self) -> tuple[float, float]: ...

    def repaint(self, after: float = 0) -> None:
        """Draws the screen again, within this many seconds."""

    def spawn(self, work: Work, game: str | None = None) -> None:
        """Runs while this screen is open, then repaints. Shows a refusal in the game's words."""

    def notify(self, message: str) -> None: ...

    def show_offline(self, cause: str, *, is_offline: bool) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def go(self, route: str) -> None: ...

    def link(self, route: str) -> str: ...

    def remember(self, **changes: object) -> None:
        """Changes the profile."""

    async def recall(self, key: str) -> str | None: ...

    async def store(self, key: str, value: str) -> None:
        """On this device."""

    async def signed_in(self) -> None:
        """Waits until `backend` may be used."""

    async def send(self, op: str, **fields: object) -> Json: ...
