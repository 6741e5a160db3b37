"""The table service in the browser's own Python, on IndexedDB, for single-device games."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import boteco_js
from pydantic_core import to_json
from pyodide.ffi import JsException, create_proxy

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.core.retention import ABANDONED_AFTER
from boteco.storage.store import Expect, IndexEntry, ScanResult, Stored, Write
from boteco.tables.views import TableDocument, table_path
from boteco_client.backends.protocol import (
    LIST_LIMITS,
    Collection,
    Snapshot,
    require_reader,
    snapshot_of,
    storage_failed,
    watched_paths,
)
from boteco_client.backends.restartable import await_result, run_restartable

if TYPE_CHECKING:
    from boteco.service import TableService

_Result = TypeVar("_Result")
# `shelf` is the stored name of the index that lists tables as open or finished.
_SHELVES = {"tables": ("open", "finished"), "open_tables": ("open",)}


class _BufferedStore:
    """A store for one run of a command, which collects its writes to be committed later."""

    def __init__(self) -> None:
        self.changes: dict[str, Json] = {}

    def load(self, path: str) -> Stored | None:
        if change := self.changes.get(path):  # An upgrade is committed before its command.
            return _stored(change) if "text" in change else None
        return await_result(path, partial(_read_one, path))

    def query_index(
        self, collection: str, key: str, before: str | None, limit: int
    ) -> list[IndexEntry]:
        query = key, before, limit
        return await_result(query, partial(_query_index, *query)) if collection == "secret" else []

    def count_index(self, collection: str, key: str) -> int:
        return len(self.query_index(collection, key, None, 1000))

    def commit(self, writes: Sequence[Write]) -> list[object]:
        revision = secrets.token_hex(8)
        for write in writes:
            change = _change(write, revision)
            # Only the first write saw the stored revision.
            if earlier := self.changes.get(write.path):
                change.pop("over", None)
                change |= {"over": earlier["over"]} if "over" in earlier else {}
            self.changes[write.path] = change
        return [revision] * len(writes)

    def scan(self, collection: str, status: str | None, after: str, limit: int) -> list[ScanResult]:
        """Finds nothing to upgrade, as a device's tables are upgraded when they are opened."""
        return []


class DeviceBackend:
    """All of a browser's tabs are one player. Each commit checks that no other tab came first."""

    def __init__(self, uid: str = "me") -> None:
        self.uid, self._scratch, self._lock = uid, _BufferedStore(), asyncio.Lock()
        self._service: TableService | None = None
        self._rng = Random()

    async def sign_in(self, credential: str | None) -> str:
        return self.uid

    async def send(self, command: Json) -> Json:
        match command:
            case {"op": "delete_account"}:  # All data here is this user's.
                self._service = None
                return {"done": await _call_database("clear", None)}
            case {"op": "my_data"}:
                await self._upgrade_tables()
            case {"op": "create"}:
                answer = await self._transact(partial(self._handle, command | {"bot_by_bot": True}))
                await self._delete_abandoned()
                return answer
        return await self._transact(partial(self._handle, command))

    async def watch(self, code: str, *, with_hand: bool = True) -> AsyncGenerator[Snapshot]:
        paths, seen = watched_paths(code, self.uid, with_hand=with_hand), dict[str, object]()
        with _changes() as changed:
            while True:
                changed.clear()
                found = await _read(*paths)
                require_reader(self.uid, found[-1].data if found[-1] else None)
                for path, stored in zip(paths, found, strict=True):
                    if stored is not None and seen.get(path) != stored.revision:
                        seen[path] = stored.revision
                        yield snapshot_of(path, stored.data)
                await changed.wait()

    async def watch_list(self, collection: Collection) -> AsyncGenerator[list[Json]]:
        with _changes() as changed:
            while True:
                changed.clear()
                shelves = _SHELVES.get(collection, ())
                found = [each for shelf in shelves for each in await _tables_with_status(shelf)]
                mine = [each for each in found if self.uid in each["members"]]
                yield sorted(mine, key=_updated_at, reverse=True)[: LIST_LIMITS[collection]]
                await changed.wait()

    async def close(self) -> None:
        """Nothing is held open."""

    def _get_service(self) -> "TableService":
        # The home screen only reads, so it is imported late.
        from boteco.service import TableService

        self._service = self._service or TableService(self._scratch, self._rng, has_limits=False)
        return self._service

    def _handle(self, command: Json) -> Json:
        return self._get_service().handle(self.uid, command)

    async def _upgrade_tables(self) -> None:
        """Upgrades them one at a time, or each restart of the command would repeat them all."""
        for table in [*await _tables_with_status("open"), *await _tables_with_status("finished")]:
            if TableDocument.model_validate(table).needs_upgrade:
                tables = self._get_service().context.tables
                await self._transact(partial(tables.load, table["code"]))

    async def _delete_abandoned(self) -> None:
        from boteco.jobs import delete_if_abandoned

        cutoff = datetime.now(UTC) - ABANDONED_AFTER
        with suppress(Refusal):  # It is tried again when the next table is created.
            for code in [
                it["code"] for it in await _tables_with_status("open") if _updated_at(it) < cutoff
            ]:
                context = self._get_service().context
                await self._transact(partial(delete_if_abandoned, context, code))

    async def _transact(self, work: Callable[[], _Result]) -> _Result:
        def attempt(seed: bytes) -> _Result:
            self._scratch.changes = {}
            self._rng.seed(seed)  # Each restart must deal the same cards.
            return work()

        async with self._lock:
            while True:
                result = await run_restartable(partial(attempt, secrets.token_bytes(32)))
                changes = list(self._scratch.changes.values())
                if not changes or await _call_database("commit", changes):
                    return result
                self._service = None  # Another tab came first, so the service's cache is stale.


def _change(write: Write, revision: str) -> Json:
    change: Json = {"path": write.path, "revision": revision}
    if write.over is not Expect.ANYTHING:
        change["over"] = write.over.revision if isinstance(write.over, Stored) else None
    if write.data is not None:
        change["text"] = to_json(write.data).decode()
        keys, position = write.data.get("filed_under", ()), write.data.get("position")
        change["filings"] = [f"{key} {position}" for key in keys]
        if write.path == table_path(write.data.get("code", "")):
            shelf = "finished" if write.data["status"] == "finished" else "open"
            change["shelf"] = shelf, -write.data["updated_at"].timestamp()
    return change


def _updated_at(table: Json) -> datetime:
    return datetime.fromisoformat(table["updated_at"])


async def _read(*paths: str) -> list[Stored | None]:
    found = await _call_database("read", paths)
    return [each and _stored(each) for each in found]


def _stored(entry: Json) -> Stored:
    return Stored(json.loads(entry["text"]), entry["revision"])


async def _read_one(path: str) -> Stored | None:
    return (await _read(path))[0]


async def _query_index(key: str, before: str | None, limit: int) -> list[IndexEntry]:
    found = await _call_database(
        "query_index", {"from": f"{key} ", "to": f"{key} {before or '~'}", "limit": limit}
    )
    return [IndexEntry(each["position"], each["summary"]) for each in map(json.loads, found)]


async def _tables_with_status(shelf: str) -> list[Json]:
    found = await _call_database("list_tables", {"shelf": shelf, "limit": LIST_LIMITS["tables"]})
    return [json.loads(each["text"]) for each in found]


async def _call_database(action: str, query: object) -> Any:
    try:
        return json.loads(await getattr(boteco_js.documents, action)(json.dumps(query)))
    except JsException as error:
        raise storage_failed(error) from error


@contextmanager
def _changes() -> Iterator[asyncio.Event]:
    changed = asyncio.Event()
    wake = create_proxy(changed.set)
    stop = boteco_js.documents.watch(wake)
    try:
        yield changed
    finally:
        stop()
        wake.destroy()
