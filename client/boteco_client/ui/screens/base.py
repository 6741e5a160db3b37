"""The base class of screens."""

import flet as ft


class Screen:
    """A screen lasts as long as its address, through open sheets and dropped connections."""

    shows_connection = True
    """It is False where a lost connection holds nothing up, and so is not worth the room."""

    def view(self) -> ft.Control:
        """Builds the controls. It must not send commands or change stored state."""
        raise NotImplementedError

    def paint_delay(self) -> float:
        """Returns how many seconds a paint should wait for a change that is about to come."""
        return 0

    def seconds_to_stay_awake(self) -> float:
        """Returns for how long the device's screen is to stay on, if nothing changes."""
        return 0

    def on_key(self, key: str) -> str | None:
        """Handles a key press. Returns the key of a control whose button is to take the focus."""
        return None

    def on_resize(self) -> None:
        """Is called when the window has changed size."""

    async def run(self) -> None:
        """Runs the screen's listeners for as long as a browser is connected."""

    async def load_sheet(self, sheet: str | None) -> None:
        """Loads what this sheet shows."""
