"""What a screen may ask of the app around it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from boteco.commands import AnyCommand
from boteco.core.models import Json
from boteco_client.backends.protocol import Backend
from boteco_client.locales import Translator
from boteco_client.state.account import Account
from boteco_client.state.connection import Connection
from boteco_client.state.device import Device, DeviceStorage
from boteco_client.state.navigation import Navigation
from boteco_client.state.platform import Platform
from boteco_client.state.push import PushSubscription
from boteco_client.state.toasts import Toasts


async def _no_file(_name: str) -> None:
    return None


@dataclass(frozen=True)
class AppConfig:
    """How this copy of the client is being served."""

    backend: Callable[[], Backend]
    credential_key: str
    """Where a device keeps its credential: each back end has its own users."""
    address: str | None = None
    """For invitations, where it differs from the address that the page was opened at."""
    deck_file: Callable[[str], Awaitable[bytes | None]] = _no_file
    """The file of this name in the operator's decks folder."""
    storage: DeviceStorage | None = None
    """In place of Flet's."""
    device_backend: Callable[[], Backend] | None = None
    """For games that nobody else joins, where they can do without a server."""
    languages: tuple[str, ...] = ()
    """The device's, where they are known without asking Flutter, which is slow as it starts."""
    pace: float = 1.0
    """What every pause between events is multiplied by."""
    is_in_process: bool = False
    """Whether the service is in this process, so that a move and its answer can share a paint."""


@dataclass(frozen=True, eq=False)
class AppContext:
    config: AppConfig
    connection: Connection
    device_connection: Connection | None
    account: Account
    device: Device
    navigation: Navigation
    toasts: Toasts
    platform: Platform
    push: PushSubscription
    changed: Callable[[], None]
    """Asks for a paint. One follows every tap, and the end of every task, unasked."""

    @property
    def t(self) -> Translator:
        return self.device.t

    @property
    def uid(self) -> str:
        return self.connection.identity.uid

    @property
    def local(self) -> "AppContext":
        """For a table that nobody else joins."""
        return replace(self, connection=self.device_connection or self.connection)

    @property
    def per_backend(self) -> list["AppContext"]:
        """One for each place that keeps tables of mine."""
        return [self, self.local] if self.device_connection else [self]

    @property
    def is_on_device(self) -> bool:
        return self.connection is self.device_connection

    def table_address(self, code: str) -> str:
        return f"/here/{code}" if self.is_on_device else f"/t/{code}"

    def send(self, command: AnyCommand) -> Awaitable[Json]:
        """It is on its way whether or not it is awaited."""
        return self.connection.outbox.send(command)

    async def confirm(self, question: str, answer: str, **values: object) -> bool:
        """Before what cannot be undone. Both are keys of strings."""
        return bool(await self.toasts.ask(self.t(question, **values), self.t(answer, **values)))
