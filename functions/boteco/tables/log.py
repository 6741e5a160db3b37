"""A game's secret log: stored in pages as it grows, and handed out as a record at the end."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from boteco.core.models import Json
from boteco.games.records import Handover, Record, ReplayFrame, replay
from boteco.games.seats import with_seat
from boteco.tables.model import LogEntry, Table

ENTRIES_PER_PAGE = 64
_MAX_EVENTS = 1000

LogPage = tuple[LogEntry, ...]


def seal_log(table: Table) -> tuple[Table, dict[int, LogPage]]:
    """Takes a long log out of the table, as a numbered page to store beside it."""
    match = table.match
    if match is None or len(match.log) < ENTRIES_PER_PAGE:
        return table, {}
    emptied = replace(match, log=(), sealed_pages=match.sealed_pages + 1)
    return replace(table, match=emptied), {match.sealed_pages: match.log}


def record_for(table: Table, uid: str, pages: list[LogPage]) -> Record:
    """Returns the record, with only as much of a secret deck as this user has seen."""
    record, secrets = build_record(table, pages), table.rules.secrets
    if secrets is None or uid in (table.options_known_to or ()):
        return record
    shown = secrets.redact_unseen(table.options, (frame.state for frame in replay(record)))
    return record.replace(options=shown.to_json())


def list_events(table: Table, pages: list[LogPage], types: list[str] | None) -> Json:
    """Returns the latest events that everyone saw."""
    events = _events(table, pages) if table.match else iter(())
    wanted = ((event, names) for event, names in events if types is None or event["type"] in types)
    names_now = tuple(seat.name for seat in table.seats)
    return {
        "events": [
            event if names == names_now else event | {"names": list(names)}
            for event, names in deque(wanted, _MAX_EVENTS)
        ],
        "newest": table.match.events[-1]["n"] if table.match else 0,
    }


def build_record(table: Table, pages: list[LogPage]) -> Record:
    assert table.match is not None
    moves: list[Json] = []
    shuffles: list[tuple[str, ...]] = []
    stand_ins, handovers = [], []
    for entry in chain(*pages, table.match.log):
        shuffles += entry["shuffles"]
        if entry.get("stand_in"):
            stand_ins.append(len(moves))
        if "handover" in entry:
            seat, name = entry["handover"]
            handovers.append(Handover(move=len(moves), seat=seat, name=name))
        if entry["move"] is not None:
            moves.append(entry["move"])
    return Record(
        game=table.game,
        rules_version=table.match.rules_version,
        players=table.match.names,
        options=table.options.to_json(),
        first=table.match.first,
        shuffles=tuple(shuffles),
        moves=tuple(moves),
        stand_ins=tuple(stand_ins),
        handovers=tuple(handovers),
        walkouts=table.result.walkouts if table.result else (),
        ended_early=bool(table.result and table.result.by_seat.ended_early),
    )


def rebuild_events(table: Table, pages: list[LogPage]) -> tuple[Table, list[LogPage], ReplayFrame]:
    """Replays the log to give each entry its events again. Also returns the last position."""
    assert table.match is not None
    by_move: list[list[Json]] = []
    for frame in replay(build_record(table, pages)):
        if frame.move:
            by_move.append([])
        if frame.event:
            by_move[-1].append(frame.event_json())
    events = iter(by_move)

    def rebuild(entry: LogEntry) -> LogEntry:
        return entry | {"events": tuple(next(events))} if entry["move"] else entry

    *pages, log = [tuple(map(rebuild, page)) for page in (*pages, table.match.log)]
    return replace(table, match=replace(table.match, log=log)), pages, frame


def _events(table: Table, pages: list[LogPage]) -> Iterator[tuple[Json, tuple[str, ...]]]:
    """Yields each event of the log, with the names that the seats had as it happened."""
    assert table.match is not None
    names, party = table.match.names, table.rules.party
    for entry in chain(*pages, table.match.log):
        move = entry["move"] or {}
        if "name" in move:  # A latecomer's own event gives only their seat.
            names = (*names, move["name"])
        yield from ((event, names) for event in entry.get("events", ()))
        if "handover" in entry:
            names = with_seat(names, *entry["handover"])
        elif party and move.get("type") == party.leave.to_json()["type"]:
            names = names[: move["seat"]] + names[move["seat"] + 1 :]
