"""Signing in, signing out and deleting an account, and what each does to the device's data.

Signing out and deleting each take several steps, here and on the server. So the intent is stored
first, and whichever page reads it next completes it, even after a reload.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from pydantic import ValidationError

from boteco.core.errors import Refusal, Unauthenticated, Unavailable
from boteco.core.models import Json, Model
from boteco.users.commands import DeleteAccount, History
from boteco_client.backends.protocol import Accounts, EmailAccounts
from boteco_client.state.connection import Connection
from boteco_client.state.device import Device
from boteco_client.state.guest_handover import GuestHandover, Memberships
from boteco_client.state.health import PendingOperation, Status
from boteco_client.state.retry import deliver, with_id
from boteco_client.state.tasks import Tasks
from boteco_client.state.toasts import Toasts

# Auth does not announce a deletion or a new password, so it is polled.
_CHECK_SECONDS = 30

OwnerState = Literal["locked", "signing_out", "deleting", "deleted", "deleted_elsewhere", "erased"]
"""
- `locked`: the server has signed the owner out, and their data is hidden until they are back.
- `signing_out`, `deleted`, `deleted_elsewhere`: the device has yet to be erased.
- `deleting`: the server has yet to confirm it.
- `erased`: nobody has yet read that the account was deleted elsewhere.
"""


class Owner(Model):
    """The user whom the device's name, drafts, decks and games belong to."""

    uid: str = ""
    has_email: bool = False
    state: OwnerState | None = None


class Account:
    def __init__(
        self,
        connection: Connection,
        device_connection: Connection | None,
        credential_key: str,
        device: Device,
        toasts: Toasts,
    ) -> None:
        assert isinstance(connection.backend, Accounts)
        self._backend: Accounts = connection.backend
        self._connection, self._device_connection = connection, device_connection
        self._identity, self._key = connection.identity, f"{credential_key}.owner"
        self._device, self._toasts = device, toasts
        self._owner, self._tasks = Owner(), Tasks(toasts.report)
        self._lock, self._wake = asyncio.Lock(), asyncio.Event()
        self._action: asyncio.Task[object] | None = None
        self._shown_uid = self._deleted_uid = ""
        self._has_just_signed_in = False
        self._sign_out_reason: str | None = None
        self.refusal: Refusal | None = None
        """Why the last sign-out or deletion could not be completed."""
        self.on_change: Callable[[], None] = lambda: None
        """Is called when the screen must be rebuilt."""
        self.on_leaving: Callable[[], None] = lambda: None
        self._identity.on_signed_in = self._on_signed_in
        self._identity.on_deleted = self._on_deleted

    @property
    def blocked_by(self) -> OwnerState | None:
        """The state that is shown in place of any screen, if there is one."""
        return self._owner.state

    async def load(self) -> None:
        owner = Owner()
        with suppress(ValidationError):
            owner = Owner.model_validate_json(await self._device.storage.get(self._key) or "{}")
        self._set_owner(owner)

    async def run(self) -> None:
        try:
            while True:
                self._wake.clear()
                self.refusal = None
                try:
                    async with self._lock:
                        await self._advance()
                except Refusal as refusal:
                    self.refusal = refusal
                self._connection.health.changed()
                try:
                    async with asyncio.timeout(_CHECK_SECONDS if self._identity.email else None):
                        await self._wake.wait()
                except TimeoutError:
                    self._tasks.start(self.check())
        finally:
            self._tasks.cancel()

    async def check(self) -> None:
        """Picks up what another tab or device has done."""
        await self._identity.check()
        self._wake.set()

    def start(self, action: Callable[..., Awaitable[object]], *arguments: object) -> None:
        """Runs an action that must outlast its screen. A second tap meanwhile does nothing."""

        async def run() -> object:
            return await action(*arguments)

        if self._action is None or self._action.done():
            self._action = self._tasks.start(run())

    async def switch_user(self, action: Callable[[], Awaitable[str]]) -> None:
        async with self._lock:
            await self._identity.switch_user(action)
            self._shown_uid = ""
            await self._reconcile_owner()
        self.sync_appearance()

    async def sign_in(self, action: Callable[[], Awaitable[str]], memberships: Memberships) -> None:
        """Switches user, and hands the current guest's `memberships` to the account."""
        await self.switch_user(action)
        if memberships.uid == self._identity.uid:  # The user has not changed.
            return
        if as_guest := self._backend.send_as_former_guest:
            await GuestHandover(
                memberships, as_guest, self._connection, self._device.appearance
            ).run()

    async def sign_out(self) -> None:
        async with self._lock:
            await self._save(Owner(uid=self._owner.uid or self._identity.uid, state="signing_out"))
        self._wake.set()

    async def delete(self) -> None:
        """Begins only if the server can be reached, as a deletion cannot be undone."""
        try:
            async with self._identity.account_request():
                await self._connection.send_once(with_id({"op": History().op}))
        except Unavailable:
            self._toasts.show(self._device.t("my_data.not_deleted"))
            return
        async with self._lock:
            await self._save(self._signed_in_owner().replace(state="deleting"))
        self._wake.set()

    async def acknowledge_deletion(self) -> None:
        async with self._lock:
            await self.load()
            if self._owner.state == "erased":  # Another tab may have moved on already.
                await self._save(Owner())
        self._wake.set()

    def sync_appearance(self) -> None:
        """Saves the name, colour and avatar with the account, for its other devices."""

        async def share(backend: EmailAccounts) -> None:
            with suppress(Refusal):  # It is tried again at the next table.
                await backend.set_appearance(appearance)

        backend, appearance = self._backend, self._device.appearance
        if isinstance(backend, EmailAccounts) and self._identity.email:
            appearance = appearance.replace(name=appearance.name or backend.appearance.name)
            if appearance != backend.appearance:
                self._tasks.start(share(backend))

    async def _advance(self) -> None:
        await self.load()
        is_deleted = bool(self._deleted_uid) and self._owner.uid == self._deleted_uid
        if is_deleted and self._owner.state in (None, "locked"):
            await self._mark_deleted_elsewhere()
        if self._owner.state == "deleting":
            await self._delete_on_server()
        if self._owner.state in ("signing_out", "deleted", "deleted_elsewhere"):
            await self._erase_and_sign_out()
        elif self._owner.state != "erased" and self._identity.is_signed_in:
            await self._reconcile_owner()

    async def _reconcile_owner(self) -> None:
        """Decides what happens to the owner's data, now that it is known who is signed in."""
        owner, user = self._owner, self._signed_in_owner()
        if not self._has_just_signed_in:
            if owner.uid != user.uid and owner.state != "locked":
                self._identity.reauthenticate()  # Another tab has changed the user.
            return
        sign_out_reason, self._sign_out_reason = self._sign_out_reason, None
        self._has_just_signed_in, backend = False, self._backend
        if owner.uid not in ("", user.uid):
            # A Firebase guest with no other device cannot have asked for that deletion.
            is_linked = self._device.profile.is_linked or not isinstance(backend, EmailAccounts)
            has_other_devices = owner.has_email or is_linked
            if owner.has_email and user.has_email:
                await self._erase()
            elif sign_out_reason == "account_deleted" and has_other_devices:
                await self._mark_deleted_elsewhere()
                await self._erase_and_sign_out()
                return
            elif owner.has_email:
                await self._save(owner.replace(state="locked"))
                return
            elif sign_out_reason and not user.has_email:
                self._show_reason("account.unknown")
                self._shown_uid = ""
        if self._shown_uid not in ("", user.uid):
            await self._device.sync()
            self._show_reason("account.changed_in_tab")
            self.on_change()
        if self._shown_uid != user.uid:
            self._shown_uid = user.uid
            self._device.apply_appearance(backend.appearance)
        if user != owner:
            await self._save(user)

    async def _delete_on_server(self) -> None:
        """Once one command arrives the deletion is final: the server can finish it alone."""
        owner, has_begun = self._owner, False
        with PendingOperation(self._connection.health, Status.SENDING) as operation:

            async def ask(op: str) -> Json:
                send = partial(self._send_as, owner.uid)
                while True:
                    with suppress(Unavailable):  # It retries for as long as the device is offline.
                        return await deliver(send, {"op": op}, operation.fail)

            try:
                while not (await ask(DeleteAccount().op))["done"]:
                    has_begun = True
            except Refusal:
                # The command may have arrived anyway. If so, the server now refuses `history`.
                if not has_begun and await _is_not_deleted(ask(History().op)):
                    await self._save(owner.replace(state=None))
                    self._toasts.show(self._device.t("my_data.not_deleted"))
                    return
        await self._save(Owner(uid=owner.uid, state="deleted"))

    async def _send_as(self, uid: str, command: Json) -> Json:
        """Sends only as this user, and never as the new guest who replaces a deleted one."""
        await self._identity.wait_for_sign_in()
        if self._identity.uid != uid:
            raise Unauthenticated("account_deleted", "The user is gone.")
        return await self._connection.send_once(command)

    async def _mark_deleted_elsewhere(self) -> None:
        await self._save(Owner(uid=self._owner.uid, state="deleted_elsewhere"))

    async def _erase_and_sign_out(self) -> None:
        """Every step is safe to repeat."""
        owner, t = self._owner, self._device.t
        erased_games = await self._erase()
        await self._identity.sign_out(owner.uid)
        self._shown_uid = ""
        if owner.state == "deleted_elsewhere":
            await self._save(Owner(state="erased"))
            messages = []
        else:
            await self._save(Owner())
            messages = [t("my_data.deleted" if owner.state == "deleted" else "account.signed_out")]
        self._toasts.show(
            " ".join(messages if erased_games else [*messages, t("account.games_remain")])
        )

    async def _erase(self) -> bool:
        """Returns whether the games were erased too.

        A broken database must not block a sign-out.
        """
        self.on_leaving()
        await self._device.erase_player()
        try:
            while (games := self._device_connection) is not None:
                if (await games.outbox.attempt(DeleteAccount()))["done"]:
                    break
        except Refusal as refusal:
            return refusal.code == "account_deleted"
        return True

    def _show_reason(self, key: str) -> None:
        """Keeps any toast that the change of user has caused, such as a dropped move's."""
        self._toasts.show(f"{self._device.t(key)} {self._toasts.message}".strip())

    def _signed_in_owner(self) -> Owner:
        return Owner(uid=self._identity.uid, has_email=bool(self._identity.email))

    async def _save(self, owner: Owner) -> None:
        await self._device.storage.set(self._key, owner.model_dump_json(exclude_defaults=True))
        self._set_owner(owner)

    def _set_owner(self, owner: Owner) -> None:
        before, self._owner = self._owner, owner
        if owner.state != before.state:
            self.on_change()

    def _on_signed_in(self) -> None:
        self._has_just_signed_in = True
        # A second sign-in, as the new guest, may come before the first has been dealt with.
        self._sign_out_reason = self._sign_out_reason or self._backend.sign_out_reason
        self._wake.set()

    def _on_deleted(self, uid: str) -> None:
        self._deleted_uid = uid
        self._tasks.start(self.check())


async def _is_not_deleted(history: Awaitable[Json]) -> bool:
    try:
        await history
    except Refusal as refusal:
        if refusal.code != "account_deleted":
            raise
        return False
    return True
