"""A game's secret log: sealed in pages as it grows, and handed out as a record at the end."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from boteco.games.records import Record, replay
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.table import LogEntry, Table

ENTRIES_A_PAGE = 64
_EVENTS_TOLD = 1000

Page = tuple[LogEntry, ...]


def seal(table: Table) -> tuple[Table, dict[int, Page]]:
    """Takes a long log out of the table, as a numbered page to store beside it."""
    match = table.match
    if match is None or len(match.log) < ENTRIES_A_PAGE:
        return table, {}
    lighter = replace(match, log=(), sealed_pages=match.sealed_pages + 1)
    return replace(table, match=lighter), {match.sealed_pages: match.log}


def record_for(table: Table, uid: str, load_page: Callable[[int], Page]) -> Record:
    table.seat_of(uid)
    if table.match is None or table.status != "finished":
        raise Refusal("not_finished", "A record shows every hand, so it waits for the game's end.")
    return _record(table, load_page)


def events_for(table: Table, uid: str, load_page: Callable[[int], Page]) -> Json:
    """What everyone has seen happen, for any member at any time."""
    table.name_of(uid)
    moments = replay(_record(table, load_page)) if table.match else iter(())
    events = deque((moment.event.to_json() for moment in moments if moment.event), _EVENTS_TOLD)
    return {"events": list(events)}


def _record(table: Table, load_page: Callable[[int], Page]) -> Record:
    assert table.match is not None
    pages = [*map(load_page, range(table.match.sealed_pages)), table.match.log]
    entries = [entry for page in pages for entry in page]
    return Record(
        game=table.game,
        players=table.match.names,
        options=table.options.to_json(),
        first=table.match.first,
        shuffles=tuple(shuffle for entry in entries for shuffle in entry["shuffles"]),
        moves=tuple(move for entry in entries if (move := entry["move"]) is not None),
    )
