"""The table service on SQLite, in this process."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from boteco.formats import FIRST_FORMAT
from boteco.model import Json
from boteco.push.bell import Bell
from boteco.refusals import NotFound
from boteco.service import TableService
from boteco.stores.protocol import Card, Conflict, Stored, Summary, Write
from boteco.stores.sqlite import SqliteStore
from boteco.tables.documents import hand_path, table_path
from boteco_client.backends.protocol import (
    LIST_LIMITS,
    Collection,
    Snapshot,
    not_a_member,
    snapshot_of,
)

_TICKET_SECONDS = 600
_Watcher = tuple[asyncio.AbstractEventLoop, asyncio.Event]


class WatchedStore:
    """What all pages share: a store that wakes those watching a commit, and the service on it."""

    def __init__(self, store: SqliteStore, bell: Callable[[], Bell | None] = lambda: None) -> None:
        self.inner = store
        self.service = TableService(self, bell=bell, delete_user=self.delete_user)
        self._watchers: dict[str, frozenset[_Watcher]] = {}

    def load(self, path: str) -> Stored | None:
        return self.inner.load(path)

    def commit(self, writes: Sequence[Write]) -> list[object]:
        # A topic is a path, a collection or, for the lists that are theirs, a member's uid.
        paths = [write.path for write in writes]
        members = self.inner.members_of(paths)  # Those who are about to go are told too.
        revisions = self.inner.commit(writes)
        members.update(*(write.data.get("members", ()) for write in writes if write.data))
        self.wake(*paths, *{path.partition("/")[0] for path in paths}, *members)
        return revisions

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[Summary]:
        return self.inner.scan(collection, status, after, limit)

    def filed(self, collection: str, key: str, before: str | None, limit: int) -> list[Card]:
        return self.inner.filed(collection, key, before, limit)

    def delete_user(self, uid: str) -> None:
        paths = (path for kind in ("devices", "tickets") for path in self.inner.owned_by(uid, kind))
        self.commit([Write(path, None) for path in paths])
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
    """Uids are public at a table, so a browser proves who it is with a token, stored hashed."""

    def __init__(self, store: WatchedStore) -> None:
        self._store = store
        self.uid = self.name = ""

    async def sign_in(self, credential: str | None) -> str:
        if credential and (known := await self._load(_hashed("devices", credential))):
            self.uid = known.data["uid"]
            return credential
        return await self._enrol(secrets.token_hex(12))

    async def make_ticket(self, name: str = "") -> str:
        ticket = secrets.token_urlsafe(18)
        until = time.time() + _TICKET_SECONDS
        data = {"format": FIRST_FORMAT, "uid": self.uid, "name": name, "until": until}
        await asyncio.to_thread(self._store.commit, [Write(_hashed("tickets", ticket), data)])
        return ticket

    async def redeem(self, ticket: str) -> str:
        stored = await self._load(path := _hashed("tickets", ticket))
        if stored and time.time() < stored.data["until"]:
            with suppress(Conflict):
                token = await self._enrol(stored.data["uid"], Write(path, None, over=stored))
                self.name = stored.data.get("name", "")
                return token
        raise NotFound("link_used", "That link has been used, or is too old.")

    async def _enrol(self, uid: str, *along: Write) -> str:
        token = secrets.token_urlsafe(32)
        device = Write(_hashed("devices", token), {"format": FIRST_FORMAT, "uid": uid})
        await asyncio.to_thread(self._store.commit, [device, *along])
        self.uid = uid
        return token

    async def send(self, command: Json) -> Json:
        assert self.uid, "sign in first"
        return await asyncio.to_thread(self._store.service.handle, self.uid, command)

    async def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        public, private = table_path(code), hand_path(code, self.uid)
        seen: dict[str, object] = {}
        # Every commit writes the public document, so watching it covers the hand too.
        with self._store.changes_to(public) as changed:
            while True:
                changed.clear()
                table, hand = await asyncio.to_thread(self._load_both, public, private)
                if table is None or self.uid not in table.data["members"]:
                    raise not_a_member()
                for path, stored in ((private, hand), (public, table)):
                    if stored is not None and seen.get(path) != stored.revision:
                        seen[path] = stored.revision
                        yield snapshot_of(path, stored.data)
                await changed.wait()

    async def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        store, limit = self._store.inner, LIST_LIMITS[collection]
        mine = partial(store.tables_of, self.uid, open_only=collection == "open_tables")
        own = partial(store.clubs_of, self.uid) if collection == "clubs" else mine
        read, topic = (store.listings, collection) if collection == "listings" else (own, self.uid)
        with self._store.changes_to(topic) as changed:
            while True:
                changed.clear()
                yield await asyncio.to_thread(read, limit)
                await changed.wait()

    async def close(self) -> None:
        """The store belongs to the server, and nothing else is held."""

    def _load_both(self, one: str, other: str) -> tuple[Stored | None, Stored | None]:
        return self._store.load(one), self._store.load(other)

    async def _load(self, path: str) -> Stored | None:
        return await asyncio.to_thread(self._store.load, path)


def _hashed(collection: str, token: str) -> str:
    return f"{collection}/{hashlib.sha256(token.encode()).hexdigest()}"
