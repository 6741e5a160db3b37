"""The app's configuration, and the context that every screen is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from boteco.commands import AnyCommand
from boteco.core.models import Json
from boteco_client.backends.protocol import Backend
from boteco_client.locales import Translator
from boteco_client.locales.dates import Dates
from boteco_client.state.account import Account
from boteco_client.state.connection import Connection
from boteco_client.state.device import Device, DeviceStorage
from boteco_client.state.navigation import Navigation
from boteco_client.state.platform import Platform
from boteco_client.state.push import PushSubscription
from boteco_client.state.sheet_outbox import SheetOutbox
from boteco_client.state.toasts import Toasts


async def _no_file(_name: str) -> None:
    return None


@dataclass(frozen=True)
class AppConfig:
    """What differs between the places where the client runs."""

    backend: Callable[[], Backend]
    credential_key: str
    """The storage key of the device's credential. Each back end has its own users."""
    address: str | None = None
    """The address for invitations, if it is not the one that the page was opened at."""
    deck_file: Callable[[str], Awaitable[bytes | None]] = _no_file
    """Reads a file from the operator's decks folder."""
    storage: DeviceStorage | None = None
    """Replaces Flet's storage."""
    device_backend: Callable[[], Backend] | None = None
    """Hosts games that nobody else joins, with no server."""
    languages: tuple[str, ...] = ()
    """The device's languages, if they are known without asking Flutter, which is slow to start."""
    pace: float = 1.0
    """Multiplies every pause between events."""
    is_in_process: bool = False
    """Whether the service is in this process, so that a move and its answer can share a paint."""


@dataclass(frozen=True, eq=False)
class AppContext:
    """Everything that a screen can read or do."""

    config: AppConfig
    connection: Connection
    device_connection: Connection | None
    account: Account
    device: Device
    navigation: Navigation
    toasts: Toasts
    platform: Platform
    push: PushSubscription
    sheet_outbox: SheetOutbox
    changed: Callable[[], None]
    """Requests a paint. One also follows every tap and the end of every task."""

    @property
    def t(self) -> Translator:
        return self.device.t

    @property
    def dates(self) -> Dates:
        return Dates(self.t, self.platform.region)

    @property
    def uid(self) -> str:
        return self.connection.identity.uid

    @property
    def local(self) -> "AppContext":
        """The context for a table that nobody else joins."""
        return replace(self, connection=self.device_connection or self.connection)

    @property
    def per_backend(self) -> list["AppContext"]:
        """One context for each back end that can hold the player's tables."""
        return [self, self.local] if self.device_connection else [self]

    @property
    def is_on_device(self) -> bool:
        return self.connection is self.device_connection

    def table_address(self, code: str) -> str:
        return f"/here/{code}" if self.is_on_device else f"/t/{code}"

    def send(self, command: AnyCommand) -> Awaitable[Json]:
        """Sends a command, whether or not the result is awaited."""
        return self.connection.outbox.send(command)

    async def confirm(
        self, question: str, answer: str, *, is_destructive: bool = True, **values: object
    ) -> bool:
        """Asks before something that cannot be undone. `question` and `answer` are string keys."""
        asked, yes = self.t(question, **values), self.t(answer, **values)
        return bool(await self.toasts.ask(asked, yes, destructive=yes if is_destructive else None))
