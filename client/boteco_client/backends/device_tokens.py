"""How a browser proves who it is to the embedded back end, and how it passes that to another.

Uids are public at a table, so each browser has a secret token, and a one-time ticket gets a new
browser its own. Both are stored hashed.
"""

import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from boteco.core.errors import NotFound, Refusal, Unauthenticated
from boteco.core.formats import FORMAT
from boteco.storage.documents import scan_all
from boteco.storage.store import Conflict, Store, Stored, Write
from boteco_client.backends.appearance import Appearance

_TICKET_SECONDS = 600


class DeviceTokens:
    def __init__(self, store: Store, owned_by: Callable[[str, str], list[str]]) -> None:
        self._store, self._owned_by = store, owned_by

    def issue(self, uid: str, *along: Write) -> str:
        token = secrets.token_urlsafe(32)
        device = Write(_path("devices", token), {"format": FORMAT, "uid": uid})
        self._store.commit([device, *along])
        return token

    def require(self, token: str) -> Stored:
        if device := self._store.load(_path("devices", token)):
            return device
        if self._store.load(_path("revoked", token)):
            raise Unauthenticated("account_deleted", "This account has been deleted.")
        raise Unauthenticated("signed_out", "This browser is not signed in.")

    def is_only_token(self, uid: str, token: str) -> bool:
        return self._owned_by(uid, "devices") == [_path("devices", token)]

    def delete(self, token: str) -> None:
        self._store.commit([Write(_path("devices", token), None)])

    def make_ticket(self, token: str, appearance: Appearance) -> str:
        device, ticket = self.require(token), secrets.token_urlsafe(18)
        path, until = _path("tickets", ticket), time.time() + _TICKET_SECONDS
        data = {"format": FORMAT, "uid": device.data["uid"], "until": until}
        # Writing the device again makes the commit fail if the account has just been deleted.
        unchanged = Write(_path("devices", token), device.data, over=device)
        try:
            self._store.commit([Write(path, data | appearance.to_json()), unchanged])
        except Conflict:
            return self.make_ticket(token, appearance)
        return ticket

    def redeem(self, ticket: str) -> tuple[str, str, Appearance]:
        """Returns a new token, its uid, and the appearance that came with the ticket."""
        stored = self._store.load(path := _path("tickets", ticket))
        if stored and time.time() < stored.data["until"]:
            with suppress(Conflict):
                token = self.issue(uid := stored.data["uid"], Write(path, None, over=stored))
                return token, uid, Appearance.model_validate(stored.data)
        raise NotFound("link_used", "That link has been used, or is too old.")

    def delete_expired_tickets(self) -> None:
        with suppress(Refusal):  # The store has logged it, and the next call tries again.
            for path in (f"tickets/{each.code}" for each in scan_all(self._store, "tickets")):
                if (ticket := self._store.load(path)) and ticket.data["until"] <= time.time():
                    self._store.commit([Write(path, None)])

    def delete_user(self, uid: str) -> None:
        """Keeps each token's hash, with no uid, so that its browser can learn why it is signed out.

        It searches again after each commit, as a ticket may have been redeemed meanwhile.
        """
        while paths := self._owned_by(uid, "tickets") + self._owned_by(uid, "devices"):
            hashes = (it.removeprefix("devices/") for it in paths if it.startswith("devices/"))
            revoked = (Write(f"revoked/{each}", {"format": FORMAT}) for each in hashes)
            self._store.commit([*(Write(path, None) for path in paths), *revoked])


def _path(collection: str, secret: str) -> str:
    return f"{collection}/{hashlib.sha256(secret.encode()).hexdigest()}"
