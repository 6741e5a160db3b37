"""Loading and storing tables: which documents a table is made of, and the lists that it is in."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from boteco.core.cache import SharedCache
from boteco.core.codes import no_such_table
from boteco.core.errors import Exhausted, NotFound
from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.site import usage
from boteco.storage.documents import (
    PAGE_SIZE,
    IndexPage,
    Job,
    job_write,
    load_document,
    position_at,
    query_all,
    query_page,
    receipt_path,
    receipt_write,
)
from boteco.storage.store import Expect, IndexEntry, Store, Stored, Write
from boteco.tables import migrations
from boteco.tables.club import TableClub
from boteco.tables.erasure import uids_in
from boteco.tables.history import history_owners, summarize
from boteco.tables.log import LogPage, seal_log
from boteco.tables.match_migration import upgrade_match
from boteco.tables.model import Table, is_deleted
from boteco.tables.projections import project
from boteco.tables.views import TableDocument, table_path

MAX_OPEN_TABLES = 50
_MAX_OPEN_TABLES_OF_A_CLUB = 100
_SMALL_OPTIONS_BYTES = 1024
_UNPLAYED = "unplayed"
# The cache holds 256 tables. One with a deck, which can take a megabyte, counts as eight.
_CACHE_SIZE, _SIZE_WITH_A_DECK = 256, 8
_TABLE, _LOG_PAGE = TypeAdapter(Table), TypeAdapter(LogPage)

OnChange = Callable[[Table, Table], tuple[Table, list[Write]]]
"""Takes a table before and after a change, and returns the table to store and other writes."""


class LoadedTable(NamedTuple):
    table: Table
    stored: Stored
    """Its secret document, which a commit is conditional on."""
    documents: dict[str, Model] | None = None
    """Its projections, if the commit that stored it has already built them."""

    @property
    def has_options_apart(self) -> bool:
        """Whether its options are so big that they have a document of their own."""
        return bool(self.stored.data.get("options_apart"))


class TableRepository:
    def __init__(
        self,
        store: Store,
        find_club: Callable[[str], TableClub | None],
        on_change: OnChange,
        on_commit: Callable[[Table, Table], None],
    ) -> None:
        self._on_commit = on_commit
        self._store, self.find_club, self._on_change = store, find_club, on_change
        self._cache = SharedCache[str, LoadedTable](
            _CACHE_SIZE, lambda loaded: _SIZE_WITH_A_DECK if loaded.has_options_apart else 1
        )

    def cached(self, code: str) -> LoadedTable | None:
        """Returns the table as this instance last saw it. Another may have changed it since."""
        return self._cache.get(code)

    def load(self, code: str) -> LoadedTable:
        """A table of an earlier format is upgraded in the store first."""
        stored = self._load(_state_path(code))
        if stored.data["format"] < FORMAT:
            return self._upgrade(code, stored)
        plain = _TABLE.validate_json(stored.data["json"])
        return self._remember(LoadedTable(self._deserialize(plain, stored), stored))

    def find(self, code: str | None) -> LoadedTable | None:
        try:
            return self.load(code) if code else None
        except NotFound:  # It was abandoned, and has been deleted.
            return None

    def club_of(self, table: Table) -> TableClub | None:
        return self.find_club(table.club.code) if table.club else None

    def load_document(self, code: str) -> TableDocument:
        """Returns what members read, which is quicker to load and holds no secret."""
        return TableDocument.model_validate(self._load(table_path(code)).data)

    def load_log(self, table: Table) -> list[LogPage]:
        """Returns the sealed pages of the log. Its newest entries are in the table itself."""
        paths = (
            _log_path(table.code, n) for n in range(table.match.sealed_pages if table.match else 0)
        )
        return [_LOG_PAGE.validate_json(self._load(path).data["json"]) for path in paths]

    def commit(self, before: LoadedTable, after: Table, *along: Write) -> LoadedTable:
        """Stores a change, if there is one, with the other writes: all, or none on a `Conflict`."""
        if after is before.table and not along:
            return before
        after, documents, writes = self.prepare(before, after)
        revisions = self._store.commit([*writes, *along])
        state = Stored(writes[-1].data or {}, revisions[len(writes) - 1])
        loaded = self._remember(LoadedTable(after, state, documents))
        self._on_commit(before.table, after)
        return loaded

    def prepare(
        self, before: LoadedTable, after: Table
    ) -> tuple[Table, dict[str, Model], list[Write]]:
        """Returns the table to store, its projections, and its writes, the secret one last."""
        after, others = self._on_change(before.table, after)
        after, pages = seal_log(after)
        documents = project(after)
        writes = [log_write(after.code, number, page) for number, page in pages.items()]
        writes += [*_view_writes(before, documents), *others, *_secret_writes(after, before)]
        return after, documents, writes

    def create_finished(self, table: Table, answer: Json, *along: Write) -> None:
        """Stores a new table whose game is already over, and counts it as if it had just ended."""
        table, others = self._on_change(replace(table, status="playing", result=None), table)
        self._store.commit([*creation_writes(table, answer), *others, *along])

    def delete(self, loaded: LoadedTable) -> None:
        """Deletes all its documents. Firestore's own expiry would leave its subcollections."""
        table, club = loaded.table, self.club_of(loaded.table)
        pages = range(table.match.sealed_pages if table.match else 0)
        paths = [*project(table), _options_path(table.code)]
        paths += (_log_path(table.code, number) for number in pages)
        paths += map(receipt_path, table.creation_receipts)
        writes = [Write(_state_path(table.code), None, loaded.stored)]
        writes += (Write(path, None) for path in paths)
        self._store.commit([*writes, *(club.closing_writes(table.code) if club else ())])

    def _deserialize(self, plain: Table, stored: Stored) -> Table:
        """Gives a table's options and state, which are stored as plain JSON, their own types."""
        earlier = self.cached(plain.code)
        if not stored.data.get("options_apart"):
            options = plain.rules.parse_options(plain.options)
        elif earlier and _options_note(earlier.stored) == _options_note(stored):
            options = earlier.table.options  # This saves reading and parsing a deck again.
        else:
            apart = self._load(_options_path(plain.code))
            options = plain.rules.parse_options(json.loads(apart.data["json"]))
        if plain.match is None:
            return replace(plain, options=options)
        state = plain.rules.load_state(plain.state, options)
        return replace(plain, options=options, match=replace(plain.match, state=state))

    def _upgrade(self, code: str, stored: Stored) -> LoadedTable:
        """Stores the table in today's format, with the `version` and `updated_at` that it had."""
        shown = self._load(table_path(code))
        old = migrations.upgrade_json(
            json.loads(stored.data["json"]), stored.data["format"], shown.data
        )
        table = self._deserialize(_TABLE.validate_json(to_json(old)), stored)
        club, pages = self.club_of(table), self.load_log(table)
        if table.match:
            table, pages = upgrade_match(table, old, pages, club)
        # A result that format 1 never had is new, and so goes into its players' totals.
        before = LoadedTable(
            table if old["result_by_seat"] else replace(table, result=None), stored
        )
        # Format 2 left something of those who deleted their accounts, for `jobs.py` to finish.
        deletions = (Job(uid=uid, updated_at=table.updated_at) for uid in old.get("erased", ()))
        return self.commit(
            before,
            club.refresh(table) if club else table,
            *(log_write(code, number, page) for number, page in enumerate(pages)),
            *(job_write("deletions", each.uid, each) for each in deletions),
            *([] if before.has_options_apart else [Write(_options_path(code), None)]),
        )

    def _remember(self, loaded: LoadedTable) -> LoadedTable:
        return self._cache.put(loaded.table.code, loaded)

    def _load(self, path: str) -> Stored:
        if (stored := load_document(self._store, path)) is None:
            raise no_such_table()
        return stored


def creation_writes(table: Table, answer: Json | None = None) -> list[Write]:
    return [
        *(receipt_write(each, answer or {"table": table.code}) for each in table.creation_receipts),
        *_secret_writes(table, None),
        *(Write(path, document.model_dump()) for path, document in project(table).items()),
    ]


def log_write(code: str, number: int, page: LogPage) -> Write:
    return Write(_log_path(code, number), _as_document(_LOG_PAGE.dump_json(page).decode()))


def require_room_for_table(store: Store, uid: str) -> None:
    if store.count_index("secret", f"owner:{uid}") >= MAX_OPEN_TABLES:
        message = f"Finish or leave one of your {MAX_OPEN_TABLES} tables first."
        raise Exhausted("too_many_tables", message)


def games_played_by(store: Store, uid: str, before: str | None) -> IndexPage:
    page = _page_of_tables(store, f"played:{uid}", before)
    return IndexPage(list(map(migrations.upgrade_summary, page.summaries)), page.next)


def has_played_before(store: Store, uid: str, moment: datetime) -> bool:
    """A game with a real pack proves nothing, as whoever enters it says when it was played."""
    earlier = store.query_index("secret", f"played:{uid}", position_at(moment, ""), PAGE_SIZE)
    return any(not each.summary.get("real_pack") for each in earlier)


def tables_naming(store: Store, uid: str, before: str | None = None) -> IndexPage:
    """Returns the tables that hold this uid, or anything that its user typed."""
    return _page_of_tables(store, f"named:{uid}", before)


def open_tables_of(store: Store, club: str) -> list[str]:
    entries = store.query_index("secret", f"open:{club}", None, _MAX_OPEN_TABLES_OF_A_CLUB)
    return [each.summary["table"] for each in entries]


def playing_tables_of(store: Store, club: str, limit: int) -> list[str]:
    entries = store.query_index("secret", f"playing:{club}", None, limit)
    return [each.summary["table"] for each in entries]


def open_tables_naming(store: Store, uid: str) -> list[str]:
    """An open table's position is its code, which sorts above the dates of finished ones."""
    entries = query_all(store, "secret", f"named:{uid}")
    return [it.position for it in takewhile(lambda it: it.position == it.summary["table"], entries)]


def unplayed_tables(store: Store, ended_before: datetime) -> Iterator[str]:
    entries = query_all(store, "secret", _UNPLAYED, position_at(ended_before, ""))
    return (each.summary["table"] for each in entries)


def _page_of_tables(store: Store, key: str, before: str | None) -> IndexPage:
    """Leaves out the figures for the maintainer, as these summaries are sent to players."""
    page = query_page(store, "secret", key, before)
    summaries = [{k: v for k, v in it.items() if k != usage.SUMMARY_FIELD} for it in page.summaries]
    return IndexPage(summaries, page.next)


def _index_fields(table: Table) -> Json:
    keys = [f"named:{uid}" for uid in uids_in(table)]
    if table.status != "finished" or table.ended_at is None:
        position, summary = table.code, Json(table=table.code)
        keys += [f"open:{table.club.code}"] if table.club else []
        keys += [f"playing:{table.club.code}"] if table.club and table.status == "playing" else []
        if any(seat.uid == table.owner and not seat.away for seat in table.seats):
            keys.append(f"owner:{table.owner}")
    else:
        position, summary = position_at(table.ended_at, table.code), summarize(table).to_json()
        keys += (f"played:{uid}" for uid in history_owners(table))
        keys += [_UNPLAYED] if table.is_unplayed else []
    if table.opened_at:
        keys.append(usage.opened_key(table.opened_at))
        summary[usage.SUMMARY_FIELD] = _usage_of(table).to_json()
    return IndexEntry(position, summary).fields(keys)


def _usage_of(table: Table) -> usage.TableUsage:
    return usage.TableUsage(
        is_played_out=table.ended_at is not None and not table.called_off,
        players=tuple(uid for uid in table.players if not is_deleted(uid)),
        commits=table.version,
        has_hands=table.match is not None and table.seating.has_hands,
    )


def _view_writes(before: LoadedTable, new: dict[str, Model]) -> Iterator[Write]:
    """Yields writes for only the readable documents that differ, or for all after an upgrade."""
    old = before.documents or project(before.table)
    for path, document in new.items():
        if document != old.get(path) or before.stored.data["format"] < FORMAT:
            yield Write(path, document.model_dump())
    yield from (Write(path, None) for path in old if path not in new)


def _secret_writes(table: Table, before: LoadedTable | None) -> list[Write]:
    """Big options, such as a deck, are written when they change and not at every move."""
    writes = []
    if before and before.table.options == table.options:
        note = _options_note(before.stored)
    else:
        text = table.options.model_dump_json()
        is_apart = len(text.encode()) > _SMALL_OPTIONS_BYTES
        note = {"options_apart": is_apart, "options_version": table.version}
        if is_apart or (before and before.has_options_apart):
            writes.append(
                Write(_options_path(table.code), _as_document(text) if is_apart else None)
            )
    plain = replace(table, options={} if note["options_apart"] else table.options.to_json())
    if table.match:
        plain = replace(
            plain, match=replace(table.match, state=table.rules.dump_state(table.state))
        )
    state = _as_document(_TABLE.dump_json(plain).decode()) | note | _index_fields(table)
    over = before.stored if before else Expect.NOTHING
    return [*writes, Write(_state_path(table.code), state, over)]


def _as_document(text: str) -> Json:
    """A secret is one string, as Firestore cannot nest arrays and would index each field."""
    return {"format": FORMAT, "json": text}


def _options_note(state: Stored) -> Json:
    """Returns where a table's options are, and the version of the table that set them."""
    return {key: state.data.get(key) for key in ("options_apart", "options_version")}


def _state_path(code: str) -> str:
    return f"tables/{code}/secret/state"


def _options_path(code: str) -> str:
    return f"tables/{code}/secret/options"


def _log_path(code: str, number: int) -> str:
    return f"tables/{code}/secret/log-{number}"
