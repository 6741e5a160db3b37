"""Keeps the player signed in to a back end, through failures and changes in other tabs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from boteco.core.errors import Refusal, Unavailable
from boteco_client.backends.protocol import Accounts, Backend, EmailAccounts, SharedUser
from boteco_client.state.device import Device
from boteco_client.state.health import Health, PendingOperation, Status
from boteco_client.state.retry import backoff

_RETRY_SECONDS = (0.5, 1, 2)
_TIMEOUT_SECONDS = 20


class Identity:
    def __init__(self, backend: Backend, key: str, device: Device, health: Health) -> None:
        self._backend, self._key = backend, key
        self._storage, self._health = device.storage, health
        self._credential: str | None = None
        self._signed_in, self._needs_sign_in = asyncio.Event(), asyncio.Event()
        self._credential_lock = asyncio.Lock()
        """Stops a slow sign-in from storing the credential of a user who has since signed out."""
        self.uid = ""
        self.email: str | None = None
        self.refusal: Refusal | None = None
        """Why signing in cannot succeed."""
        self.on_new_user: Callable[[], None] = lambda: None
        self.on_signed_in: Callable[[], None] = lambda: None
        self.on_deleted: Callable[[str], None] = lambda _uid: self.reauthenticate()

    @property
    def is_signed_in(self) -> bool:
        return self._signed_in.is_set()

    async def run(self) -> None:
        while True:
            self._signed_in.clear()
            self._needs_sign_in.clear()
            self.refusal = None
            try:
                await self._sign_in()
            except Refusal as refusal:
                self.refusal = refusal
                self._health.changed()
            await self._wait_until_stale()

    async def wait_for_sign_in(self) -> None:
        """Waits until the back end may be used."""
        while not self.is_signed_in:
            await self._signed_in.wait()

    @asynccontextmanager
    async def account_request(self) -> AsyncIterator[None]:
        """Surrounds a request about the account, which is not retried and may time out."""
        with PendingOperation(self._health, Status.SENDING):
            async with _auth_timeout():
                await self.wait_for_sign_in()
                yield

    def reauthenticate(self) -> None:
        self.refusal = None
        self._signed_in.clear()
        self._needs_sign_in.set()

    async def check(self) -> None:
        """Signs in again if another tab changed the user, or another device ended the session."""
        if not self.is_signed_in:
            return
        if await self._stored() != self._credential:
            self.email = None
            self.reauthenticate()
        elif isinstance(self._backend, EmailAccounts) and self.email:
            try:
                async with _auth_timeout():
                    await self._backend.verify()
            except Refusal as refusal:  # Any other failure says nothing about the user.
                if refusal.code == "signed_out":
                    self.reauthenticate()

    async def switch_user(self, action: Callable[[], Awaitable[str]]) -> None:
        async with self.account_request(), self._credential_lock:
            credential = await action()
            try:
                await self._storage.set(self._key, credential)
            except Refusal:
                self.reauthenticate()  # The back end returns to the stored user.
                raise
            self._set_user(credential)

    async def sign_out(self, uid: str) -> None:
        """Signs this user out, if they are still signed in. A new guest is made once online."""
        async with self._credential_lock:
            stored = await self._stored()
            is_theirs = self.uid in ("", uid) and self._credential in (None, stored)
            try:
                if is_theirs and isinstance(self._backend, Accounts):
                    self._signed_in.clear()
                    await self._storage.set(self._key, "")
                    with suppress(Unavailable):
                        if kept := await self._backend.sign_out(stored):
                            await self._storage.set(self._key, kept)
            finally:
                self.email = None
                self.reauthenticate()

    async def _sign_in(self) -> None:
        next_delay = backoff(*_RETRY_SECONDS)
        with PendingOperation(self._health, Status.CONNECTING) as operation:
            while True:
                try:
                    async with self._credential_lock, _auth_timeout():
                        await self._sign_in_as_stored()
                        return
                except Unavailable as cause:
                    operation.fail(cause)
                    await asyncio.sleep(next_delay())

    async def _sign_in_as_stored(self) -> None:
        stored = await self._stored()
        credential = await self._backend.sign_in(stored)
        if await self._stored() != stored:  # Another tab came first, and tabs share one user.
            await self._sign_in_as_stored()
            return
        if credential != stored:
            await self._storage.set(self._key, credential)
        self._set_user(credential)

    async def _stored(self) -> str | None:
        return await self._storage.get(self._key) or None

    def _set_user(self, credential: str) -> None:
        backend, was = self._backend, self.uid
        self._credential, self.uid = credential, backend.uid
        self.email = backend.email if isinstance(backend, EmailAccounts) else None
        self._signed_in.set()
        if was and self.uid != was:
            self.on_new_user()
        self.on_signed_in()
        self._health.changed()

    async def _wait_until_stale(self) -> None:
        if isinstance(self._backend, SharedUser) and self.refusal is None:
            watching = asyncio.create_task(self._watch_user(self._backend))
            try:
                await self._needs_sign_in.wait()
            finally:
                watching.cancel()
        await self._needs_sign_in.wait()

    async def _watch_user(self, backend: SharedUser) -> None:
        with suppress(Refusal):  # Signing in again meets the same failure, and reports it.
            await backend.user_changed()
        self.reauthenticate()


@asynccontextmanager
async def _auth_timeout() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            yield
    except TimeoutError:
        raise Unavailable("unavailable", "Auth did not answer.") from None
