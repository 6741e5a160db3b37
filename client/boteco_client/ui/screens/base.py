"""The base class of screens."""

import flet as ft


class Screen:
    """It lasts for as long as its address does, sheets and dropped connections included."""

    def view(self) -> ft.Control:
        """Changes nothing."""
        raise NotImplementedError

    def paint_delay(self) -> float:
        """How many seconds a paint had better wait, for a change that is about to come."""
        return 0

    async def run(self) -> None:
        """Listens, while a browser is there to see."""

    async def load_sheet(self, sheet: str | None) -> None:
        """Fetches what this sheet shows."""
