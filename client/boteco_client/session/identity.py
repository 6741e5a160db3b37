"""Who the player is, through failures, sign-outs and whatever another tab does."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from boteco.refusals import Refusal, Unavailable
from boteco_client.backends.protocol import Backend, EmailAccounts, SharedUser
from boteco_client.live.commands import backing_off
from boteco_client.session.device import Device
from boteco_client.session.health import Concern, Health, Status
from boteco_client.session.notices import Notices

_AGAIN_SECONDS = (0.5, 1, 2)
_TIMEOUT_SECONDS = 20


class Identity:
    def __init__(
        self, backend: Backend, key: str, device: Device, health: Health, notices: Notices
    ) -> None:
        self._backend, self._key = backend, key
        self._device, self._health, self._notices = device, health, notices
        self._credential: str | None = None
        self._is_known, self._in_doubt = asyncio.Event(), asyncio.Event()
        self.uid = ""
        self.email: str | None = None
        self.refusal: Refusal | None = None
        """Why signing in cannot succeed."""
        self.on_new_user: Callable[[], None] = lambda: None

    async def run(self) -> None:
        while True:
            self._in_doubt.clear()
            self.refusal = None
            try:
                await self._sign_in()
            except Refusal as refusal:
                self.refusal = refusal
                self._health.changed()
            await self._next_doubt()

    async def known(self) -> None:
        """Waits until the back end may be used."""
        await self._is_known.wait()

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[None]:
        """Around a request about the account, which is made once and may time out."""
        with Concern(self._health, Status.SENDING):
            async with _timely():
                await self.known()
                yield

    def doubt(self) -> None:
        """Signs in again."""
        self.refusal = None
        self._is_known.clear()
        self._in_doubt.set()

    async def check(self) -> None:
        """Another tab may have become someone else."""
        if self._is_known.is_set() and await self._stored() != self._credential:
            self.doubt()

    async def become(self, action: Callable[[], Awaitable[str]]) -> None:
        """The action returns the device's new credential."""
        async with self.waiting():
            await self._keep(await action())
        await self.share_name()

    async def sign_out(self) -> None:
        """It needs no network: the new guest is made when there is one."""
        self._is_known.clear()
        self.email = None
        self._device.name.replace()
        self._health.changed()
        try:
            await self._device.storage.set(self._key, "")
            if isinstance(self._backend, EmailAccounts):
                with suppress(Unavailable):
                    async with _timely():
                        await self._device.storage.set(self._key, await self._backend.sign_out())
        finally:
            self.doubt()

    async def share_name(self) -> None:
        """With the account's other devices."""
        backend, name = self._backend, self._device.profile.name.strip()
        if isinstance(backend, EmailAccounts) and self.email and name not in ("", backend.name):
            with suppress(Refusal):  # The next table tries again.
                await backend.rename(name)

    async def _sign_in(self) -> None:
        rests, had_email = backing_off(*_AGAIN_SECONDS), self.email
        with Concern(self._health, Status.CONNECTING) as concern:
            while True:
                try:
                    async with _timely():
                        await self._keep(await self._backend.sign_in(await self._stored()))
                    break
                except Unavailable as cause:
                    concern.fail(cause)
                    await asyncio.sleep(rests())
        if had_email and not self.email:
            self._notices.say(self._device.t("refusal.signed_out"))

    async def _stored(self) -> str | None:
        return await self._device.storage.get(self._key) or None

    async def _keep(self, credential: str) -> None:
        await self._device.storage.set(self._key, credential)
        backend, was = self._backend, self.uid
        self._credential, self.uid = credential, backend.uid
        self.email = backend.email if isinstance(backend, EmailAccounts) else None
        if backend.name and self.uid != was:
            self._device.name.replace(backend.name)
        self._is_known.set()
        if was and self.uid != was:
            self.on_new_user()
        self._health.changed()

    async def _next_doubt(self) -> None:
        if isinstance(self._backend, SharedUser) and self.refusal is None:
            watching = asyncio.create_task(self._doubt_at_a_change(self._backend))
            try:
                await self._in_doubt.wait()
            finally:
                watching.cancel()
        await self._in_doubt.wait()

    async def _doubt_at_a_change(self, backend: SharedUser) -> None:
        await backend.user_changed()
        self.doubt()


@asynccontextmanager
async def _timely() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            yield
    except TimeoutError:
        raise Unavailable("unavailable", "Auth did not answer.") from None
