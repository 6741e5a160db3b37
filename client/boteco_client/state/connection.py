"""A back end together with its signed-in user, its outbox and its connection status."""

from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import TypeVar

from boteco.core.errors import Unauthenticated, Unavailable
from boteco.core.models import Json
from boteco_client.backends.protocol import Backend, Collection, Snapshot
from boteco_client.state.device import Device
from boteco_client.state.health import Health, PendingOperation, Status
from boteco_client.state.identity import Identity
from boteco_client.state.outbox import Outbox
from boteco_client.state.server_clock import ServerClock
from boteco_client.state.site import SiteInfo
from boteco_client.state.toasts import Toasts

_Item = TypeVar("_Item")


class Connection:
    def __init__(
        self,
        backend: Backend,
        credential_key: str,
        device: Device,
        toasts: Toasts,
        changed: Callable[[], None],
    ) -> None:
        self.backend, self.health = backend, Health(changed)
        self.identity = Identity(backend, credential_key, device, self.health)
        self.outbox = Outbox(
            self.send_once, credential_key, device, self.identity, self.health, toasts
        )
        self.clock = ServerClock(self.send_once, device.storage, f"{credential_key}.clock")
        self.site = SiteInfo(self.outbox, device.storage, f"{credential_key}.site", changed)
        self.pages_read: dict[str, int] = {}
        """How many pages of each `PagedList` have been loaded, by its name."""

    async def send_once(self, command: Json) -> Json:
        await self.identity.wait_for_sign_in()
        with self.handling_auth_errors():
            return await self.backend.send(command)

    @contextmanager
    def handling_auth_errors(self) -> Iterator[None]:
        """Signs in again if the server no longer knows the user, and has the caller retry."""
        uid = self.identity.uid
        try:
            yield
        except Unauthenticated as refusal:
            if refusal.code == "account_deleted":
                self.identity.on_deleted(uid)
            if refusal.code != "signed_out":
                raise
            self.identity.reauthenticate()
            raise Unavailable("unavailable", refusal.message) from refusal


class Subscription:
    """A listener that shows in the connection status until its next snapshot arrives."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._operation = PendingOperation(connection.health, Status.CONNECTING)

    def open(self) -> PendingOperation:
        """Returns the context manager that must surround all of the listening."""
        self._operation.status = Status.CONNECTING
        return self._operation

    async def send(self, command: Json) -> Json:
        return await self._connection.send_once(command)

    def watch(self, code: str, *, with_hand: bool) -> AsyncGenerator[Snapshot]:
        return self._track(self._connection.backend.watch(code, with_hand=with_hand))

    def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        return self._track(self._connection.backend.watch_list(collection))

    async def _track(self, listener: AsyncGenerator[_Item]) -> AsyncGenerator[_Item]:
        try:
            async with aclosing(listener):
                await self._connection.identity.wait_for_sign_in()
                with self._connection.handling_auth_errors():
                    async for snapshot in listener:
                        self._operation.clear()
                        yield snapshot
        except Unavailable as cause:
            self._operation.fail(cause)
            raise
