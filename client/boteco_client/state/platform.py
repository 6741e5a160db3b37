"""What a page needs of the browser or phone. `platform/` implements it with Flet."""

from typing import Any, Literal, Protocol

from boteco_client.locales import Translator
from boteco_client.locales.dates import Region

Sound = Literal["move", "turn", "end"]


class Platform(Protocol):
    """`Any` stands for one of Flet's types, which this package does not import."""

    can_share: bool
    can_push: bool
    can_play_sound: bool
    """A browser answers this after the page event `check_sound`, and again whenever it changes."""
    time_zone: str
    region: Region
    browser_kind: str
    """`ios` for a tab on an iPhone or iPad, `in_app` for another app's own browser, or `other`."""

    @property
    def is_in_a_browser(self) -> bool: ...

    @property
    def pick_file_action(self) -> Any:
        """An action that opens the file picker, for a button to carry."""

    async def wait_for_file(self) -> bytes | None:
        """Waits for the picker to close. Returns None if nothing was picked."""

    async def save_file(self, t: Translator, name: str, text: str) -> None: ...

    def wrap_for_screenshot(self, control: Any) -> Any:
        """Wraps the control that `share_screenshot` takes a picture of."""

    async def share_screenshot(self, t: Translator, name: str, text: str) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def vibrate(self) -> None: ...

    def set_tab_title(self, title: str, table: str) -> None:
        """Shows a title on the browser's tab. An empty one restores the usual title."""

    def notify_page(self, event: str, **details: str) -> None:
        """Sends an event to the page's JavaScript. It does nothing outside a browser."""

    def page_action(self, event: str, **details: str) -> Any:
        """Returns an action that sends such an event inside a tap, for a button to carry."""
