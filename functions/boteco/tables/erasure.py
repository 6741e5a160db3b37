"""Taking one person's name and words out of a table, and leaving the game whole."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from boteco.games.records import replay
from boteco.tables.documents import Message
from boteco.tables.log import Page, record_of
from boteco.tables.looks import free_name
from boteco.tables.table import LogEntry, Match, Table
from boteco.tables.text import NO_NAME

Rename = Callable[[str], str]


def erased(table: Table, uid: str, pages: list[Page]) -> tuple[Table, list[Page]]:
    """For someone who has already left it. `pages` are its sealed log."""
    names, blank = names_of(table, uid), free_name(table, NO_NAME)

    def rename(name: str) -> str:
        return blank if name in names else name

    own = table.seat_of(uid) if uid in table.players else None
    if own is not None:
        table = table.with_seat(own, replace(table.seats[own], name=blank, avatar=None))
    table = replace(
        table,
        chat=tuple(_retold(each, rename) for each in table.chat if each.uid != uid),
        departed=tuple(each for each in table.departed if each.uid != uid),
        erased=(*table.erased, uid),
        match=table.match and _renamed(table.match, rename),
    )
    pages = [_rewritten(page, rename) for page in pages]
    return _replayed(table, pages) if table.match and table.rules.party else table, pages


def names_of(table: Table, uid: str) -> set[str]:
    """All that they have gone by here, less any that someone else has since taken."""
    own = {it.name for it in (*table.people, *table.departed) if it.uid == uid}
    own |= {message.name for message in table.chat if message.uid == uid}
    others = {seat.name for seat in table.seats if seat.uid != uid or seat.guest}
    return own - others - {each.name for each in table.spectators if each.uid != uid}


def _retold(message: Message, rename: Rename) -> Message:
    text = message.text if message.kind == "said" else rename(message.text)
    return message.but(name=rename(message.name), text=text)


def _renamed(match: Match, rename: Rename) -> Match:
    events = (
        event | {"names": list(map(rename, event["names"]))} if "names" in event else event
        for event in match.events
    )
    names = tuple(map(rename, match.names))
    return replace(match, names=names, events=tuple(events), log=_rewritten(match.log, rename))


def _rewritten(page: Page, rename: Rename) -> Page:
    def rewrite(old: LogEntry) -> LogEntry:
        entry = old.copy()
        if "handover" in entry:
            entry["handover"] = entry["handover"][0], rename(entry["handover"][1])
        if entry["move"] and "name" in entry["move"]:
            entry["move"] = entry["move"] | {"name": rename(entry["move"]["name"])}
        return entry

    return tuple(map(rewrite, page))


def _replayed(table: Table, pages: list[Page]) -> Table:
    """A party's state and events are full of names, so they are made again from its log."""
    assert table.match is not None
    [now] = deque(replay(record_of(table, pages.__getitem__)), 1)
    event = now.told() | {"n": table.match.events[-1]["n"], "changes": now.public.to_json()}
    return replace(table, match=replace(table.match, state=now.state, events=(event,)))
