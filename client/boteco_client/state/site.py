"""What the server says of itself: who runs it, and whether it has public tables."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from boteco.core.errors import Refusal, Unavailable
from boteco.core.site import Site
from boteco.moderation.commands import ReadSite
from boteco_client.state.health import Status
from boteco_client.state.outbox import Outbox
from boteco_client.state.storage import Storage, StoredObject


class SiteInfo:
    """The last answer is stored, so that it shows at once, and with no signal."""

    def __init__(
        self, outbox: Outbox, storage: Storage, key: str, changed: Callable[[], None]
    ) -> None:
        self._outbox, self._changed = outbox, changed
        self._saved, self._is_fresh = StoredObject(storage, key, changed), False

    @property
    def value(self) -> Site | None:
        try:
            return Site.model_validate(self._saved.value)
        except ValidationError:  # The server has never answered this device.
            return None

    @property
    def has_public_tables(self) -> bool:
        return self.value is not None and self.value.public_tables

    async def load(self) -> None:
        """Asks once in a page's life. A screen that needs the answer calls this."""
        with suppress(Refusal):
            await self._saved.sync()
        while not self._is_fresh:
            with suppress(Unavailable):
                await self._ask()

    async def _ask(self) -> None:
        answer = await self._outbox.attempt(ReadSite(), Status.CONNECTING)
        self._is_fresh = True
        self._saved.edit(lambda _: answer)
        self._changed()
