"""The back end as a page uses it: signed in, with every wait and failure in one status."""

from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import TypeVar

from boteco.core.errors import Unauthenticated, Unavailable
from boteco.core.models import Json
from boteco_client.backends.protocol import Backend, Collection, Snapshot
from boteco_client.state.device import Device
from boteco_client.state.health import Concern, Health, Status
from boteco_client.state.identity import Identity
from boteco_client.state.outbox import Outbox
from boteco_client.state.toasts import Notices

_Told = TypeVar("_Told")


class Connection:
    def __init__(
        self,
        backend: Backend,
        credential_key: str,
        device: Device,
        notices: Notices,
        changed: Callable[[], None],
    ) -> None:
        self.backend, self.health = backend, Health(changed)
        self.identity = Identity(backend, credential_key, device, self.health)
        self.outbox = Outbox(
            self.send_once, credential_key, device, self.identity, self.health, notices
        )

    async def send_once(self, command: Json) -> Json:
        await self.identity.known()
        with self.minding_identity():
            return await self.backend.send(command)

    @contextmanager
    def minding_identity(self) -> Iterator[None]:
        """A user whom the server no longer knows is signed in again, and the work is retried."""
        uid = self.identity.uid
        try:
            yield
        except Unauthenticated as refusal:
            if refusal.code == "account_deleted":
                self.identity.on_deleted(uid)
            if refusal.code != "signed_out":
                raise
            self.identity.doubt()
            raise Unavailable("unavailable", refusal.message) from refusal


class Line:
    """For one listener. It is a concern from its start, and each cut, until the next snapshot."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._concern = Concern(connection.health, Status.CONNECTING)

    def open(self) -> Concern:
        """For the `with` around all its listening."""
        self._concern.status = Status.CONNECTING
        return self._concern

    async def send(self, command: Json) -> Json:
        return await self._connection.send_once(command)

    def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        return self._minded(self._connection.backend.watch(code))

    def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        return self._minded(self._connection.backend.watch_list(collection))

    async def _minded(self, listener: AsyncGenerator[_Told]) -> AsyncGenerator[_Told]:
        try:
            async with aclosing(listener):
                await self._connection.identity.known()
                with self._connection.minding_identity():
                    async for told in listener:
                        self._concern.clear()
                        yield told
        except Unavailable as cause:
            self._concern.fail(cause)
            raise
