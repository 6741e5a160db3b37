"""How a table is laid out in documents, whatever the store."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from boteco.clubs.closing import clearing_writes, closing_writes
from boteco.clubs.repository import find_club, find_game, receipt_path
from boteco.clubs.tables import with_club_facts
from boteco.core.codes import no_such_table
from boteco.core.errors import Exhausted
from boteco.core.formats import FORMAT, require_known_format
from boteco.core.idempotency import creation_receipt
from boteco.core.models import Json
from boteco.storage.indexes import table_card
from boteco.storage.jobs import Job, job_write
from boteco.storage.store import Expect, Store, Stored, Write
from boteco.tables import serialization
from boteco.tables.interim import caught_up, is_interim
from boteco.tables.log import Page, seal
from boteco.tables.match_migration import upgraded_match
from boteco.tables.model import Table
from boteco.tables.projections import project
from boteco.tables.views import TableDocument, table_path

_SMALL_OPTIONS_BYTES = 1024
MAX_OPEN_TABLES = 50


@dataclass(frozen=True)
class StoredTable(Stored):
    """A table's secret document."""

    shown: Stored | None = None
    """The members' document, for as long as it may run ahead: see `tables/interim.py`."""


class LoadedTable(NamedTuple):
    table: Table
    stored: StoredTable

    @property
    def is_current(self) -> bool:
        """Whether it is stored in this release's format."""
        return bool(self.stored.data["format"] == FORMAT)

    @property
    def is_bulky(self) -> bool:
        """Whether its options are big enough to be stored apart."""
        return bool(self.stored.data.get("options_apart"))


def load_table(store: Store, code: str, earlier: LoadedTable | None = None) -> LoadedTable:
    """One of an earlier format is upgraded in the store first.

    An earlier copy saves reading and parsing options that have not changed since.
    """
    stored = _load(store, _state_path(code))
    plain = serialization.unpack_table(stored.data)
    if not stored.data.get("options_apart"):
        options = plain.rules.parse_options(plain.options)
    elif earlier and _options_note(earlier.stored) == _options_note(stored):
        options = earlier.table.options
    else:
        apart = _load(store, _options_path(code))
        options = plain.rules.parse_options(serialization.unpack_options(apart.data))
    table, shown = serialization.revived(plain, options), None
    if table.window:
        shown = _load(store, table_path(code))
        table = caught_up(table, shown.data)
    loaded = LoadedTable(table, StoredTable(stored.data, stored.revision, shown))
    return loaded if loaded.is_current else _upgrade(store, loaded)


def load_pages(store: Store, table: Table) -> list[Page]:
    sealed = table.match.sealed_pages if table.match else 0
    return [load_page(store, table.code, number) for number in range(sealed)]


def load_page(store: Store, code: str, number: int) -> Page:
    return serialization.unpack_page(_load(store, _page_path(code, number)).data)


def load_document(store: Store, code: str) -> TableDocument:
    """What members read, which is quicker to load and holds no secret."""
    data = _load(store, table_path(code)).data
    require_known_format(data)
    return TableDocument.model_validate(data)


def load_creation(store: Store, uid: str, command_id: str) -> Json | None:
    """The answer that this `create` or `create_club` was given before, if it was."""
    stored = store.load(receipt_path(creation_receipt(uid, command_id)))
    return None if stored is None else {k: v for k, v in stored.data.items() if k != "format"}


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


def hosting_deletion(uid: str) -> Write:
    return Write(f"hosts/{uid}", None)


def receipt_write(uid: str, command_id: str, answer: Json) -> Write:
    return _receipt_write(creation_receipt(uid, command_id), answer)


def creation_writes(table: Table) -> list[Write]:
    return [
        *(_receipt_write(each, {"table": table.code}) for each in table.creation_receipts),
        *_secret_writes(table, None),
        *(Write(path, document.model_dump()) for path, document in project(table).items()),
    ]


def commit_change(store: Store, before: LoadedTable, after: Table, *along: Write) -> LoadedTable:
    """Returns what `load_table` now would."""
    after, writes = change_writes(store, before, after)
    revisions = store.commit([*writes, *along])
    made = {w.path: Stored(w.data or {}, r) for w, r in zip(writes, revisions, strict=False)}
    secret = made.get(_state_path(after.code))
    shown = made.get(table_path(after.code), before.stored.shown)
    kept = secret or before.stored
    may_run_ahead = after.window or not secret
    return LoadedTable(
        after, StoredTable(kept.data, kept.revision, shown if may_run_ahead else None)
    )


def change_writes(store: Store, before: LoadedTable, after: Table) -> tuple[Table, list[Write]]:
    """Only the documents that differ, and only if nobody has changed the table."""
    after, closing = closing_writes(store, before.table, after)
    after, pages = seal(after)
    writes = [
        *(page_write(after.code, number, page) for number, page in pages.items()),
        *_projection_writes(before, after),
        *closing,
    ]
    if not (before.is_current and is_interim(before.table, after)):
        writes += _secret_writes(after, before)
    return after, writes


def page_write(code: str, number: int, page: Page) -> Write:
    return Write(_page_path(code, number), serialization.pack_page(page))


def delete_table(store: Store, loaded: LoadedTable) -> None:
    """Firestore's own expiry would leave a table's subcollections behind."""
    table = loaded.table
    pages = (
        _page_path(table.code, n) for n in range(table.match.sealed_pages if table.match else 0)
    )
    receipts = map(receipt_path, table.creation_receipts)
    paths = [*project(table), *pages, *receipts, _options_path(table.code)]
    state = Write(_state_path(table.code), None, over=loaded.stored)
    store.commit([state, *(Write(path, None) for path in paths), *clearing_writes(store, table)])


def _upgrade(store: Store, old: LoadedTable) -> LoadedTable:
    """Stores the table in today's format, with the `version` and `updated_at` that it had."""
    table, plain = old.table, serialization.upgraded_json(old.stored.data)
    held = find_club(store, table.club.code) if table.club else None
    club, pages = held.value if held else None, load_pages(store, table)
    if table.match:
        entered = find_game(store, club.code, table.code) if club else None
        table, pages = upgraded_match(table, plain, pages, club, entered)
    if not table.rules.secrets:
        table = replace(table, options_by=())
    # Format 2 left something of those who deleted their accounts, for the chores to finish.
    deleted = (Job(uid=uid, updated_at=table.updated_at) for uid in plain.get("erased", ()))
    return commit_change(
        store,
        LoadedTable(table if plain["result_by_seat"] else replace(table, result=None), old.stored),
        with_club_facts(table, club) if club else table,
        *(page_write(table.code, number, page) for number, page in enumerate(pages)),
        *(job_write("deletions", each.uid, each) for each in deleted),
        *([] if old.is_bulky else [Write(_options_path(table.code), None)]),
    )


def _receipt_write(receipt: str, answer: Json) -> Write:
    return Write(receipt_path(receipt), {"format": FORMAT} | answer, Expect.NOTHING)


def _is_open_to(uid: str, table: Stored | None) -> bool:
    if table is None or table.data["status"] == "finished":
        return False
    return any(seat["uid"] == uid and not seat["away"] for seat in table.data["seats"])


def _projection_writes(before: LoadedTable, after: Table) -> Iterator[Write]:
    was_shown, to_show = project(before.table), project(after)
    for path, new in to_show.items():
        if new != was_shown.get(path) or not before.is_current:
            guard = before.stored.shown if path == table_path(after.code) else None
            yield Write(path, new.model_dump(), over=guard or Expect.ANYTHING)
    yield from (Write(path, None) for path in was_shown if path not in to_show)


def _secret_writes(table: Table, before: LoadedTable | None) -> list[Write]:
    """Big options, such as a deck, are written once and not at every move."""
    writes = []
    if before and before.table.options == table.options:
        note = _options_note(before.stored)
    else:
        options = serialization.pack_options(table.options)
        is_apart = len(options["json"].encode()) > _SMALL_OPTIONS_BYTES
        note = {"options_apart": is_apart, "options_version": table.version}
        if is_apart or (before and before.is_bulky):
            writes.append(Write(_options_path(table.code), options if is_apart else None))
    state = (
        serialization.pack_table(table, with_options=not note["options_apart"])
        | note
        | table_card(table)
    )
    over = before.stored if before else Expect.NOTHING
    return [*writes, Write(_state_path(table.code), state, over=over)]


def _options_note(state: Stored) -> Json:
    """Where a table's options are, and the version of the table that set them."""
    return {key: state.data.get(key) for key in ("options_apart", "options_version")}


def _load(store: Store, path: str) -> Stored:
    if (stored := store.load(path)) is None:
        raise no_such_table()
    return stored


def _state_path(code: str) -> str:
    return f"tables/{code}/secret/state"


def _options_path(code: str) -> str:
    return f"tables/{code}/secret/options"


def _page_path(code: str, number: int) -> str:
    return f"tables/{code}/secret/log-{number}"
