"""The table service on SQLite, in this process."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from boteco.core.errors import Unauthenticated
from boteco.core.models import Json
from boteco.core.settings import Settings
from boteco.push.reminders import Schedule
from boteco.push.sender import PushSender
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import IndexEntry, ScanResult, Stored, Write
from boteco.tables.views import OPEN_STATUSES, table_path
from boteco_client.backends.appearance import Appearance
from boteco_client.backends.device_tokens import DeviceTokens
from boteco_client.backends.protocol import (
    LIST_LIMITS,
    Collection,
    Send,
    Snapshot,
    require_reader,
    snapshot_of,
    watched_paths,
)

_Result = TypeVar("_Result")
_Watcher = tuple[asyncio.AbstractEventLoop, asyncio.Event]


class WatchedStore:
    """A store that wakes its watchers at each commit. All pages share one, and its service."""

    def __init__(
        self,
        store: SqliteStore,
        push_sender: Callable[[], PushSender | None] = lambda: None,
        schedule_reminder: Schedule | None = None,
        settings: Settings | None = None,
        *,
        has_limits: bool = True,
    ) -> None:
        self.inner, self.tokens = store, DeviceTokens(self, store.owned_by)
        self.service = TableService(
            self,
            push_sender=push_sender,
            delete_user=self.delete_user,
            schedule_reminder=schedule_reminder,
            settings=settings or Settings(),
            has_limits=has_limits,
        )
        self._watchers: dict[str, frozenset[_Watcher]] = {}

    def load(self, path: str) -> Stored | None:
        return self.inner.load(path)

    def commit(self, writes: Sequence[Write]) -> list[object]:
        # A topic is a path, a collection, or the uid of a member whose lists may have changed.
        paths = [write.path for write in writes]
        members = self.inner.members_of(paths)  # This includes members who are being removed.
        revisions = self.inner.commit(writes)
        members.update(*(write.data.get("members", ()) for write in writes if write.data))
        self.wake(*paths, *{path.partition("/")[0] for path in paths}, *members)
        return revisions

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        return self.inner.scan(collection, status, after, limit)

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        return self.inner.query_index(collection, key, before, limit)

    def count_index(self, collection: str, key: str) -> int:
        return self.inner.count_index(collection, key)

    def delete_user(self, uid: str) -> None:
        self.tokens.delete_user(uid)
        self.inner.flush_log()

    def wake(self, *topics: str) -> None:
        for topic in topics:
            for loop, changed in self._watchers.get(topic, ()):
                loop.call_soon_threadsafe(changed.set)

    @contextmanager
    def changes_to(self, path: str) -> Iterator[asyncio.Event]:
        # The sets are replaced, never changed, because commits read them from other threads.
        watcher = (asyncio.get_running_loop(), asyncio.Event())
        self._watchers[path] = self._watchers.get(path, frozenset()) | {watcher}
        try:
            yield watcher[1]
        finally:
            self._watchers[path] -= {watcher}
            if not self._watchers[path]:
                del self._watchers[path]


class EmbeddedBackend:
    """The token is checked at each use, as another tab or device may have had it deleted."""

    def __init__(self, store: WatchedStore) -> None:
        self._store, self._tokens = store, store.tokens
        self.uid = self._token = ""
        self.appearance = Appearance()
        self.sign_out_reason: str | None = None
        self.send_as_former_guest: Send | None = None

    async def sign_in(self, credential: str | None) -> str:
        self.appearance, self.sign_out_reason = Appearance(), None
        if credential:
            try:
                device = await asyncio.to_thread(self._tokens.require, credential)
                self.uid, self._token = device.data["uid"], credential
                return credential
            except Unauthenticated as refusal:
                self.sign_out_reason = refusal.code
        uid = secrets.token_hex(12)
        self._token, self.uid = await asyncio.to_thread(self._tokens.issue, uid), uid
        return self._token

    async def sign_out(self, credential: str | None = None) -> str:
        await asyncio.to_thread(self._tokens.delete, credential or self._token)
        return ""

    async def user_changed(self) -> None:
        with self._store.changes_to("devices") as changed, suppress(Unauthenticated):
            while True:
                changed.clear()
                await asyncio.to_thread(self._tokens.require, self._token)
                await changed.wait()

    async def make_ticket(self, appearance: Appearance | None = None) -> str:
        return await asyncio.to_thread(
            self._tokens.make_ticket, self._token, appearance or Appearance()
        )

    async def redeem(self, ticket: str) -> str:
        token, uid, self.appearance = await asyncio.to_thread(self._tokens.redeem, ticket)
        is_last = await asyncio.to_thread(self._tokens.is_only_token, self.uid, self._token)
        self.send_as_former_guest = partial(self._send, self._token) if is_last else None
        self.uid, self._token, self.sign_out_reason = uid, token, None
        return token

    async def send(self, command: Json) -> Json:
        return await self._send(self._token, command)

    async def _send(self, token: str, command: Json) -> Json:
        def handle() -> Json:
            return self._store.service.handle(self._tokens.require(token).data["uid"], command)

        try:
            return await asyncio.to_thread(handle)
        except Unauthenticated as refusal:
            if (command.get("op"), refusal.code) == ("delete_account", "account_deleted"):
                return {"done": True}  # This is a repeat: the first attempt deleted the token.
            raise

    async def watch(self, code: str, *, with_hand: bool = True) -> AsyncGenerator[Snapshot]:
        paths, seen = watched_paths(code, self.uid, with_hand=with_hand), dict[str, object]()

        def load_all() -> list[Stored | None]:
            # The table is read first, so that the hand is never older than it.
            return [self._store.load(path) for path in reversed(paths)][::-1]

        # Every commit writes the public document, so watching it covers the hand too.
        with self._store.changes_to(table_path(code)) as changed:
            while True:
                changed.clear()
                found = await asyncio.to_thread(self._if_signed_in, load_all)
                require_reader(self.uid, found[-1].data if found[-1] else None)
                for path, stored in zip(paths, found, strict=True):
                    if stored is not None and seen.get(path) != stored.revision:
                        seen[path] = stored.revision
                        yield snapshot_of(path, stored.data)
                await changed.wait()

    async def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        store, limit = self._store.inner, LIST_LIMITS[collection]
        if collection == "listings":
            read, topic = partial(store.latest, "listings", limit), "listings"
        elif collection == "open_tables":
            read, topic = partial(store.latest, "tables", limit, self.uid, OPEN_STATUSES), self.uid
        else:
            read, topic = partial(store.latest, collection, limit, self.uid), self.uid
        with self._store.changes_to(topic) as changed:
            while True:
                changed.clear()
                yield await asyncio.to_thread(self._if_signed_in, read)
                await changed.wait()

    async def close(self) -> None:
        """The store belongs to the server, and nothing else is held."""

    def _if_signed_in(self, read: Callable[[], _Result]) -> _Result:
        self._tokens.require(self._token)
        return read()
