"""A game's secret log: sealed in pages as it grows, and handed out as a record at the end."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from boteco.games.records import Handover, Record, replay, result_of
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.tables.entrants import entrants_of
from boteco.tables.table import LogEntry, Table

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


def with_result(table: Table, load_page: PageLoader) -> Table:
    if table.status != "finished" or table.result or table.called_off or not table.rules.scoring:
        return table
    moments = list(replay(record_of(table, load_page)))
    result = result_of(moments)
    assert result is not None
    return replace(table, result=result, entrants=entrants_of(table, result, moments))


def record_for(table: Table, uid: str, load_page: PageLoader) -> Record:
    table.seat_of(uid)
    if table.match is None or table.status != "finished":
        raise Refusal("not_finished", "A record shows every hand, so it waits for the game's end.")
    record, secrets = record_of(table, load_page), table.rules.secrets
    if secrets is None or uid in (table.options_known_to or ()):
        return record
    shown = secrets.shown_in(table.options, (moment.state for moment in replay(record)))
    return record.model_copy(update={"options": shown.to_json()})


def events_for(table: Table, uid: str, types: list[str] | None, load_page: PageLoader) -> Json:
    """What everyone has seen happen, for any member at any time."""
    table.name_of(uid)
    moments = replay(record_of(table, load_page)) if table.match else iter(())
    wanted = (m for m in moments if m.event and (types is None or m.told()["type"] in types))
    names = tuple(seat.name for seat in table.seats)
    return {
        "events": [
            moment.told() | ({} if moment.names == names else {"names": list(moment.names)})
            for moment in deque(wanted, _EVENTS_TOLD)
        ],
        "newest": table.match.events[-1]["n"] if table.match else 0,
    }


def record_of(table: Table, load_page: PageLoader) -> Record:
    assert table.match is not None
    moves: list[Json] = []
    shuffles: list[tuple[str, ...]] = []
    stand_ins, handovers = [], []
    for entry in chain(*map(load_page, range(table.match.sealed_pages)), table.match.log):
        shuffles += entry["shuffles"]
        if entry.get("stand_in"):
            stand_ins.append(len(moves))
        if "handover" in entry:
            seat, name = entry["handover"]
            handovers.append(Handover(move=len(moves), seat=seat, name=name))
        if entry["move"] is not None:
            moves.append(entry["move"])
    options = table.options.to_json()
    return Record(
        format=table.rules.oldest_format_for(options, moves),
        game=table.game,
        players=table.match.names,
        options=options,
        first=table.match.first,
        shuffles=tuple(shuffles),
        moves=tuple(moves),
        stand_ins=tuple(stand_ins),
        handovers=tuple(handovers),
    )
