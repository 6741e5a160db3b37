"""A game's secret log: sealed in pages as it grows, and handed out as a record at the end."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from boteco.core.models import Json
from boteco.games.records import Handover, Record, ReplayFrame, replay
from boteco.games.seats import with_seat
from boteco.tables import permissions
from boteco.tables.model import LogEntry, Table

ENTRIES_A_PAGE = 64
_EVENTS_TOLD = 1000

Page = tuple[LogEntry, ...]
PageLoader = Callable[[int], Page]


def seal(table: Table) -> tuple[Table, dict[int, Page]]:
    """Takes a long log out of the table, as a numbered page to store beside it."""
    match = table.match
    if match is None or len(match.log) < ENTRIES_A_PAGE:
        return table, {}
    lighter = replace(match, log=(), sealed_pages=match.sealed_pages + 1)
    return replace(table, match=lighter), {match.sealed_pages: match.log}


def record_for(table: Table, uid: str, load_page: PageLoader) -> Record:
    permissions.require_allowed(table, uid, "record")
    record, secrets = record_of(table, load_page), table.rules.secrets
    if secrets is None or uid in (table.options_known_to or ()):
        return record
    shown = secrets.redact_unseen(table.options, (moment.state for moment in replay(record)))
    return record.model_copy(update={"options": shown.to_json()})


def events_for(table: Table, uid: str, types: list[str] | None, load_page: PageLoader) -> Json:
    """What everyone has seen happen, for any member at any time."""
    table.require_member(uid)
    events = _events(table, load_page) if table.match else iter(())
    wanted = (each for each in events if types is None or each[0]["type"] in types)
    names_now = tuple(seat.name for seat in table.seats)
    return {
        "events": [
            event | ({} if names == names_now else {"names": list(names)})
            for event, names in deque(wanted, _EVENTS_TOLD)
        ],
        "newest": table.match.events[-1]["n"] if table.match else 0,
    }


def record_of(table: Table, load_page: PageLoader) -> Record:
    assert table.match is not None
    moves: list[Json] = []
    shuffles: list[tuple[str, ...]] = []
    stand_ins, handovers = [], []
    for entry in _entries(table, load_page):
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
    )


def replayed(table: Table, pages: list[Page]) -> tuple[list[Page], ReplayFrame]:
    """Returns the pages with their events made anew from their moves, and the last position.

    `pages` is the whole log, whose last page is the one that is not yet sealed.
    """
    assert table.match is not None
    whole = replace(table, match=replace(table.match, log=pages[-1]))
    by_move: list[list[Json]] = []
    for moment in replay(record_of(whole, pages.__getitem__)):
        if moment.move:
            by_move.append([])
        if moment.event:
            by_move[-1].append(moment.event_json())
    events = iter(by_move)

    def retold(entry: LogEntry) -> LogEntry:
        return entry | {"events": tuple(next(events))} if entry["move"] else entry

    return [tuple(map(retold, page)) for page in pages], moment


def _entries(table: Table, load_page: PageLoader) -> Iterator[LogEntry]:
    assert table.match is not None
    return chain(*map(load_page, range(table.match.sealed_pages)), table.match.log)


def _events(table: Table, load_page: PageLoader) -> Iterator[tuple[Json, tuple[str, ...]]]:
    """Yields each event of the log, with the names in the seats just before it."""
    assert table.match is not None
    names, party = table.match.names, table.rules.party
    for entry in _entries(table, load_page):
        yield from ((event, names) for event in entry.get("events", ()))
        move = entry["move"] or {}
        if "handover" in entry:
            names = with_seat(names, *entry["handover"])
        elif party and "name" in move:
            names = (*names, move["name"])
        elif party and move.get("type") == party.leave.to_json()["type"]:
            names = names[: move["seat"]] + names[move["seat"] + 1 :]
