"""This browser's subscription to push notifications. The page's script talks to the browser."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from boteco.core.errors import Refusal
from boteco.push.commands import PushKey, SetMuted, Subscribe, Unsubscribe
from boteco_client.state.connection import Connection
from boteco_client.state.device import Device
from boteco_client.state.platform import Platform
from boteco_client.state.retry import with_id
from boteco_client.state.toasts import Toasts

_REASONS = ("opened", "started", "nudged", "waiting")


class PushSubscription:
    def __init__(
        self,
        connection: Connection,
        device: Device,
        toasts: Toasts,
        platform: Platform,
        changed: Callable[[], None],
    ) -> None:
        self._connection, self._device = connection, device
        self._toasts, self._platform, self._changed = toasts, platform, changed
        self._key: str | None = None
        """The server's public key: None until it is loaded, and empty if the server has none."""
        self._is_dropped = False
        """Whether the server has dropped this browser's subscription, after a refused push."""
        self._sending_muted = asyncio.Lock()
        self._nonce = secrets.token_hex(16)
        """The script replies through the address, which a link could forge, so it repeats this."""

    @property
    def is_available(self) -> bool:
        return bool(self._key)

    @property
    def is_on(self) -> bool:
        return bool(self._device.profile.push_endpoint)

    @property
    def should_offer(self) -> bool:
        is_open = not (self.is_on or self._device.profile.declined_push)
        return is_open and self.is_available and self._platform.can_push

    @property
    def subscribe_action(self) -> Any:
        """A browser asks for permission only inside a tap."""
        return self._platform.page_action("subscribe", **self._request())

    async def prepare(self) -> None:
        """Loads the server's key, and renews a subscription that the browser may have replaced."""
        if self._key is None and self._platform.is_in_a_browser:
            with suppress(Refusal):  # The next screen asks again.
                ask = PushKey(endpoint=self._device.profile.push_endpoint or None)
                fields = ask.model_dump(exclude={"id"}, exclude_none=True)
                answer = await self._connection.send_once(with_id(fields))
                self._key, self._is_dropped = answer["key"] or "", answer.get("subscribed") is False
                self._changed()
        if self.is_available and self.is_on:
            self._platform.notify_page("renew", **self._request())
            await self.send_muted()

    async def send_muted(self) -> None:
        """Tells the server whose nudges not to push to this browser, if that has changed."""
        async with self._sending_muted:
            profile = self._device.profile
            if self.is_on and (uids := tuple(profile.muted)) != profile.push_muted:
                with suppress(Refusal):  # The next table tries again.
                    command = SetMuted(endpoint=profile.push_endpoint, uids=list(uids))
                    await self._connection.outbox.attempt(command)
                    self._device.update_profile(push_muted=uids)

    def is_reply(self, query: dict[str, str]) -> bool:
        return query.get("heard") == "push" and query.get("nonce") == self._nonce

    async def handle_reply(self, answer: dict[str, str]) -> None:
        """Handles the script's reply, which is a subscription or the reason for a failure."""
        if "endpoint" not in answer:
            self._device.update_profile(push_endpoint="", declined_push=True)
            is_denied = answer.get("failure") == "NotAllowedError"
            self._toasts.show(self._device.t("push.denied" if is_denied else "push.failed"))
            return
        subscribe = Subscribe(
            endpoint=answer["endpoint"], p256dh=answer["p256dh"], auth=answer["auth"]
        )
        await self._connection.outbox.send(subscribe)
        self._is_dropped = False
        self._device.update_profile(push_endpoint=answer["endpoint"], push_muted=())
        self._toasts.show(self._device.t("push.done"))
        await self.send_muted()

    def clear_notices(self, table: str) -> None:
        if self.is_on:
            self._platform.notify_page("clear_notices", table=table)

    async def unsubscribe(self) -> None:
        endpoint = self._device.profile.push_endpoint
        self.unsubscribe_locally()
        self._device.update_profile(declined_push=True)
        await self._connection.outbox.send(Unsubscribe(endpoint=endpoint))

    def unsubscribe_locally(self) -> None:
        """Tells only the browser. The server drops the subscription at its next failed push."""
        self._nonce = secrets.token_hex(16)
        if self.is_on:
            self._device.update_profile(push_endpoint="")
            self._platform.notify_page("unsubscribe")

    def _request(self) -> dict[str, str]:
        t = self._device.t
        words = {reason: t(f"push.{reason}", name="{name}") for reason in _REASONS}
        known = "" if self._is_dropped else self._device.profile.push_endpoint
        return {"key": self._key or "", "known": known, "nonce": self._nonce, **words}
