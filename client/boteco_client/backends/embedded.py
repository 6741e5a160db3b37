"""The table service on SQLite, in this process."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import contextmanager

from boteco.formats import FORMAT
from boteco.model import Json
from boteco.service import TableService
from boteco.stores.protocol import Store, Stored, Write
from boteco.tables.documents import hand_path, table_path
from boteco_client.backends.protocol import Snapshot, not_a_member, snapshot_of

_Watcher = tuple[asyncio.AbstractEventLoop, asyncio.Event]


class WatchedStore:
    """A store that wakes whoever is watching the documents of a commit."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._watchers: dict[str, frozenset[_Watcher]] = {}

    def load(self, path: str) -> Stored | None:
        return self._store.load(path)

    def commit(self, writes: Sequence[Write]) -> None:
        self._store.commit(writes)
        for write in writes:
            for loop, changed in self._watchers.get(write.path, ()):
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
        self._service = TableService(store)
        self.uid = ""

    async def sign_in(self, credential: str | None) -> str:
        if credential and (known := await self._load(_device_path(credential))):
            self.uid = known.data["uid"]
            return credential
        uid, token = secrets.token_hex(12), secrets.token_urlsafe(32)
        device = Write(_device_path(token), {"format": FORMAT, "uid": uid})
        await asyncio.to_thread(self._store.commit, [device])
        self.uid = uid
        return token

    async def send(self, command: Json) -> Json:
        assert self.uid, "sign in first"
        return await asyncio.to_thread(self._service.handle, self.uid, command)

    async def watch(self, code: str) -> AsyncGenerator[Snapshot]:
        public, private = table_path(code), hand_path(code, self.uid)
        seen: dict[str, object] = {}
        # Every commit writes the public document, so watching it covers the hand too.
        with self._store.changes_to(public) as changed:
            while True:
                changed.clear()
                table, hand = await self._load(public), await self._load(private)
                if table is None or self.uid not in table.data["members"]:
                    raise not_a_member()
                for path, stored in ((private, hand), (public, table)):
                    if stored is not None and seen.get(path) != stored.revision:
                        seen[path] = stored.revision
                        yield snapshot_of(path, stored.data)
                await changed.wait()

    async def close(self) -> None:
        """The store belongs to the server, and nothing else is held."""

    async def _load(self, path: str) -> Stored | None:
        return await asyncio.to_thread(self._store.load, path)


def _device_path(token: str) -> str:
    return f"devices/{hashlib.sha256(token.encode()).hexdigest()}"
