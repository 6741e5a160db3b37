"""How a table is laid out in documents, whatever the store."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from boteco.formats import FORMAT, require_known_format
from boteco.model import Json
from boteco.refusals import Exhausted
from boteco.stores.protocol import Expect, Store, Stored, Write
from boteco.tables.codes import no_such_table
from boteco.tables.documents import table_path
from boteco.tables.log import Page, seal
from boteco.tables.projections import project
from boteco.tables.table import Table

T = TypeVar("T")

_TABLE = TypeAdapter(Table)
_OPTIONS = TypeAdapter(Json)
_SMALL_OPTIONS_BYTES = 1024
MAX_OPEN_TABLES = 50
_PAGE = TypeAdapter(Page)


def load_table(store: Store, code: str) -> tuple[Table, Stored]:
    stored = store.load(_state_path(code))
    if stored is None:
        raise no_such_table()
    table = _unpack(_TABLE, stored)
    if is_bulky(stored):
        apart = store.load(_options_path(code))
        if apart is None:
            raise no_such_table()
        table = replace(table, options=_unpack(_OPTIONS, apart))
    return table, stored


def is_bulky(stored: Stored) -> bool:
    """Whether this table's options are big enough to be stored apart."""
    return bool(stored.data.get("options_apart"))


def load_page(store: Store, code: str, number: int) -> Page:
    stored = store.load(_page_path(code, number))
    assert stored is not None, "a page is written in the commit that counts it"
    return _unpack(_PAGE, stored)


def load_creation(store: Store, uid: str, command_id: str) -> Json | None:
    """The answer that this `create` was given before, if it was."""
    stored = store.load(_creation_path(uid, command_id))
    return None if stored is None else {"table": stored.data["table"]}


def hosting_write(store: Store, uid: str, code: str) -> Write:
    """Counts a new table against its maker's limit."""
    stored = store.load(path := f"hosts/{uid}")
    codes: list[str] = stored.data["tables"] if stored else []
    if len(codes) >= MAX_OPEN_TABLES:
        codes = [each for each in codes if _is_open_to(uid, store.load(table_path(each)))]
    if len(codes) >= MAX_OPEN_TABLES:
        raise Exhausted(
            "too_many_tables", f"Finish or leave one of your {len(codes)} tables first."
        )
    return Write(path, {"format": FORMAT, "tables": [*codes, code]}, over=stored or Expect.NOTHING)


def creation_writes(table: Table) -> list[Write]:
    receipt = {"format": FORMAT, "table": table.code}
    return [
        *(Write(path, receipt, over=Expect.NOTHING) for path in _receipt_paths(table)),
        *_secret_writes(table, None, Expect.NOTHING),
        *(Write(path, document.model_dump()) for path, document in project(table).items()),
    ]


def commit_change(
    store: Store, before: Table, stored: Stored, after: Table, *along: Write
) -> tuple[Table, Stored]:
    """Writes the secret document if nobody has changed it, and only the projections that differ.

    Returns what `load_table` now would.
    """
    after, pages = seal(after)
    shown, to_show = project(before), project(after)
    writes = [
        *(Write(_page_path(after.code, n), _pack(_PAGE, page)) for n, page in pages.items()),
        *(Write(path, new.model_dump()) for path, new in to_show.items() if new != shown.get(path)),
        *(Write(path, None) for path in shown if path not in to_show),
        *along,
        *_secret_writes(after, before.options, stored),
    ]
    return after, Stored(writes[-1].data or {}, store.commit(writes)[-1])


def deletion_writes(table: Table, stored: Stored) -> list[Write]:
    """Firestore's own expiry would leave a table's subcollections behind."""
    pages = (
        _page_path(table.code, n) for n in range(table.match.sealed_pages if table.match else 0)
    )
    paths = [*project(table), *pages, *_receipt_paths(table), _options_path(table.code)]
    return [Write(_state_path(table.code), None, over=stored), *(Write(p, None) for p in paths)]


def _is_open_to(uid: str, table: Stored | None) -> bool:
    if table is None or table.data["status"] == "finished":
        return False
    return any(seat["uid"] == uid and not seat["away"] for seat in table.data["seats"])


def _receipt_paths(table: Table) -> list[str]:
    return [_creation_path(*table.created_by)] if table.created_by else []


def _secret_writes(
    table: Table, old_options: Json | None, over: Stored | Expect
) -> Iterator[Write]:
    """Big options, such as a deck, are written once and not at every move."""
    is_apart = len(_OPTIONS.dump_json(table.options)) > _SMALL_OPTIONS_BYTES
    if is_apart:
        if table.options != old_options:
            yield Write(_options_path(table.code), _pack(_OPTIONS, table.options))
        table = replace(table, options={})
    yield Write(
        _state_path(table.code), _pack(_TABLE, table) | {"options_apart": is_apart}, over=over
    )


def _pack(shape: TypeAdapter[T], value: T) -> Json:
    # One string: Firestore cannot nest arrays, and would index every field.
    return {"format": FORMAT, "json": shape.dump_json(value).decode()}


def _unpack(shape: TypeAdapter[T], stored: Stored) -> T:
    require_known_format(stored.data)
    return shape.validate_json(stored.data["json"])


def _state_path(code: str) -> str:
    return f"tables/{code}/secret/state"


def _options_path(code: str) -> str:
    return f"tables/{code}/secret/options"


def _page_path(code: str, number: int) -> str:
    return f"tables/{code}/secret/log-{number}"


def _creation_path(uid: str, command_id: str) -> str:
    # Hashed, because the client chooses the id and it may hold a slash.
    return f"receipts/{hashlib.sha256(json.dumps([uid, command_id]).encode()).hexdigest()}"
