"""Removes one person's text and uid from a table, and leaves the game whole.

Everything that is typed is stored with its author's uid, so nothing is found by its spelling.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from boteco.core.models import Json
from boteco.core.text import NO_NAME, reads_as_deleted, unique_name
from boteco.tables import lobby, play
from boteco.tables.log import LogPage, rebuild_events
from boteco.tables.model import DELETED, UNKNOWN_AUTHOR, LogEntry, Match, Table, is_deleted
from boteco.tables.views import Message

_Value = TypeVar("_Value")
Rename = Callable[[str, str | None], str]
"""(a name, its author) -> what it is to be."""


def uids_in(table: Table) -> set[str]:
    """Returns every user of whom `erase_user` would find something."""
    uids = {table.owner, table.host, *table.bans, *table.receipts, *table.successors}
    uids.update(table.screens, table.detached_screens)
    uids.update(table.former_uids, *table.former_uids.values())
    uids.update(table.pause_seconds_used, table.last_round_votes, table.earlier_scores)
    uids.update(table.club_requests, [table.paused.by or ""] if table.paused else ())
    uids.update(table.forgotten_by, table.rates, (uid for uid, _ in table.spoken))
    uids.update(table.title_by, table.options_by, table.options_known_to or (), table.active_at)
    authors = [each.author for each in table.seats] + [each.uid for each in table.spectators]
    authors += (uid for each in table.chat for uid in (each.name_by, each.text_by))
    authors += table.players
    if table.match:
        authors += table.match.authors
    if table.club:
        authors += [table.admin, *table.club.title_by, *table.club.members, *table.club.invited]
    return {uid for uid in (*uids, *authors, *table.counts_for) if uid and not is_deleted(uid)}


def is_deserted(table: Table) -> bool:
    """Whether nobody with an account sits at it, watches it, entered it or has it in History."""
    scorekeeper = [table.owner] if table.real_pack else []
    return all(map(is_deleted, (*table.players, *table.members, *table.counts_for, *scorekeeper)))


def names_of(table: Table, uids: set[str]) -> set[str]:
    """Returns the names that these uids typed which the table still shows."""
    named = [(each.name, each.author) for each in table.seats]
    named += ((each.name, each.uid) for each in table.spectators)
    named += ((each.name, each.name_by) for each in table.chat)
    if table.match:
        named += zip(table.match.names, table.match.authors, strict=False)
        named += ((each.name, each.uid) for each in table.match.holders)
    return {name for name, author in named if author in uids}


def attribute_inherited_text(rematch: Table, table: Table, uid: str) -> Table:
    """Marks the text that a rematch took from this user, as earlier formats did not."""
    if uid in table.title_by and uid not in rematch.title_by and rematch.title == table.title:
        rematch = replace(rematch, title_by=(uid,))
    if (
        uid in table.options_by
        and uid not in rematch.options_by
        and rematch.options == table.options
    ):
        rematch = replace(rematch, options_by=(uid,))
    return rematch


def erase_user(
    table: Table, uid: str, pages: list[LogPage], now: datetime
) -> tuple[Table, list[LogPage]]:
    """The user must have left the table already. `pages` are the sealed pages of its log."""
    authors = table.uids_of(uid) | {UNKNOWN_AUTHOR}
    if uid in table.successors:  # The same person, in the browser that they lost.
        authors.add(table.counts_for[uid].uid)
    taken, blanks = [each.name for each in table.seats], dict[str, str]()

    def rename(name: str, author: str | None) -> str:
        if author not in authors or reads_as_deleted(name):
            return name
        return blanks.setdefault(name, unique_name([*taken, *blanks.values()], NO_NAME))

    options, table = (
        table.options,
        _without_deck(_rename_in_table(table, authors, rename), authors, now),
    )
    if table.match:
        log = [*pages, table.match.log]
        match, renamed = _rename_in_match(table.match, log, rename)
        has_changed = (match.names, renamed, table.options) != (table.match.names, log, options)
        table, pages = replace(table, match=replace(match, log=renamed[-1])), renamed[:-1]
        if table.rules.party and has_changed:
            table, pages = _replay_party(table, pages)
    return _without_uid(table, uid), pages


def _rename_in_table(table: Table, authors: set[str], rename: Rename) -> Table:
    def rename_message(message: Message) -> Message:
        name, text = rename(message.name, message.name_by), rename(message.text, message.text_by)
        return message.replace(name=name, text=text)

    seats = tuple(
        replace(seat, name=rename(seat.name, seat.author), avatar=None)
        if seat.author in authors
        else seat
        for seat in table.seats
    )
    chat = tuple(rename_message(each) for each in table.chat if each.uid not in authors)
    table = replace(table, seats=seats, chat=chat)
    if authors.intersection(table.title_by):
        table = replace(table, title="", title_by=())
    if table.club and authors.intersection(table.club.title_by):
        table = replace(table, club=replace(table.club, title=NO_NAME, title_by=()))
    if table.result:
        people = (it.replace(name=rename(it.name, it.uid)) for it in table.result.participants)
        table = replace(table, result=table.result.replace(participants=tuple(people)))
    return table


def _without_deck(table: Table, authors: set[str], now: datetime) -> Table:
    """A lobby goes back to the usual deck. A party that has drawn from this user's is ended."""
    secrets = table.rules.secrets
    if secrets is None or authors.isdisjoint(table.options_by):
        return table
    if (blanked := secrets.redact_all(table.options)) == table.options:
        return replace(table, options_by=())
    if table.match is None:
        return lobby.without_secrets(table)
    return replace(play.finish(table, now), options=blanked, options_by=(DELETED,), called_off=True)


def _rename_in_match(
    match: Match, log: list[LogPage], rename: Rename
) -> tuple[Match, list[LogPage]]:
    authors: Iterator[str | None] = iter(match.authors)
    names = tuple(rename(name, next(authors)) for name in match.names)

    def rename_entry(entry: LogEntry) -> LogEntry:
        if "handover" in entry:
            seat, name = entry["handover"]
            return entry | {"handover": (seat, rename(name, next(authors)))}
        if entry["move"] and "name" in entry["move"]:
            name = rename(entry["move"]["name"], next(authors))
            return entry | {"move": entry["move"] | {"name": name}}
        return entry

    held = {(each.seat, each.name): rename(each.name, each.uid) for each in match.holders}

    def rename_event(event: Json) -> Json:
        then = [held.get(each, each[1]) for each in enumerate(event.get("names", ()))]
        return event | {"names": then} if then else event

    holders = tuple(replace(it, name=rename(it.name, it.uid)) for it in match.holders)
    after = replace(
        match, names=names, holders=holders, events=tuple(map(rename_event, match.events))
    )
    return after, [tuple(map(rename_entry, page)) for page in log]


def _replay_party(table: Table, pages: list[LogPage]) -> tuple[Table, list[LogPage]]:
    """A party's state and events are full of names, so they are made again from its moves."""
    table, pages, last = rebuild_events(table, pages)
    assert table.match is not None
    event = last.event_json() | {"n": table.match.events[-1]["n"], "changes": last.public.to_json()}
    return replace(table, match=replace(table.match, state=last.state, events=(event,))), pages


def _without_uid(table: Table, uid: str) -> Table:
    """Where a seat or a result needs a uid, it gets one that means nothing outside this table."""
    nobody = f"{DELETED}{table.version}"

    def hide(other: str) -> str:
        return nobody if other == uid else other

    def without_key(by_uid: dict[str, _Value]) -> dict[str, _Value]:
        return {other: value for other, value in by_uid.items() if other != uid}

    def hide_if_any(other: str | None) -> str | None:
        return other and hide(other)

    seats = (
        replace(seat, uid=hide_if_any(seat.uid), added_by=hide_if_any(seat.added_by))
        for seat in table.seats
    )
    chat = (
        each.replace(name_by=hide_if_any(each.name_by), text_by=hide_if_any(each.text_by))
        for each in table.chat
    )
    match, club, result = table.match, table.club, table.result
    if match:
        holders = tuple(replace(it, uid=hide_if_any(it.uid)) for it in match.holders)
        match = replace(match, authors=tuple(map(hide_if_any, match.authors)), holders=holders)
    if club:
        club = replace(
            club,
            admin=None if table.admin == uid else club.admin,
            members=without_key(club.members),
            invited=tuple(other for other in club.invited if other != uid),
        )
    if result:
        people = tuple(each.replace(uid=hide(each.uid)) for each in result.participants)
        result = result.replace(participants=people)
    return replace(
        table,
        owner=hide(table.owner),
        host=hide(table.host),
        seats=tuple(seats),
        chat=tuple(chat),
        match=match,
        club=club,
        result=result,
        bans=tuple(map(hide, table.bans)),
        forgotten_by=tuple(map(hide, table.forgotten_by)),
        options_known_to=table.options_known_to and tuple(map(hide, table.options_known_to)),
        screens=without_key(table.screens),
        detached_screens=tuple(other for other in table.detached_screens if other != uid),
        successors=without_key(table.successors),
        former_uids={
            other: tuple(map(hide, own)) for other, own in table.former_uids.items() if other != uid
        },
        active_at=without_key(table.active_at),
        paused=table.paused and table.paused.replace(by=hide_if_any(table.paused.by)),
        pause_seconds_used=without_key(table.pause_seconds_used),
        earlier_scores=without_key(table.earlier_scores),
        last_round_votes=tuple(other for other in table.last_round_votes if other != uid),
        club_requests=tuple(other for other in table.club_requests if other != uid),
        spoken=tuple(each for each in table.spoken if each[0] != uid),
        rates=without_key(table.rates),
        receipts=without_key(table.receipts),
    )
