"""What a page needs of the browser or phone. `platform/` implements it with Flet."""

from typing import Any, Literal, Protocol

from boteco_client.locales import Words

Sound = Literal["move", "turn", "end"]


class Platform(Protocol):
    """`Any` stands for one of Flet's types, which this package does not import."""

    can_share: bool
    can_push: bool
    time_zone: str

    @property
    def is_in_a_browser(self) -> bool: ...

    @property
    def pick_file(self) -> Any:
        """An action that opens the file picker, for a button to carry."""

    async def picked_file(self) -> bytes | None:
        """Waits for the picker to close. Returns None if nothing was picked."""

    async def save_file(self, t: Words, name: str, text: str) -> None: ...

    def as_poster(self, control: Any) -> Any:
        """Wraps the control that `share_poster` takes a picture of."""

    async def share_poster(self, t: Words, name: str, text: str) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def buzz(self) -> None: ...

    def flag_tab(self, title: str, table: str) -> None:
        """Shows a title on the browser's tab. An empty one restores the usual title."""

    def tell_page(self, news: str, **details: str) -> None:
        """Sends an event to the page's JavaScript. It does nothing outside a browser."""

    def page_action(self, news: str, **details: str) -> Any:
        """Returns an action that sends such an event inside a tap, for a button to carry."""
