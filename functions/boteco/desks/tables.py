"""Commands about a table."""

from contextlib import suppress
from functools import partial

from boteco.desks.office import Office
from boteco.model import Json
from boteco.refusals import Refusal
from boteco.stores import layout
from boteco.tables import transitions
from boteco.tables.codes import new_code, parse_code
from boteco.tables.commands import Change, Create, Leave, Peek, Read, Rematch, TableCommand
from boteco.tables.hints import hint_for
from boteco.tables.log import events_for, record_for


def answer(office: Office, uid: str, command: TableCommand, *, trusts_memory: bool) -> Json:
    match command:
        case Create():
            return _create(office, uid, command)
        case Rematch():
            return _rematch(office, uid, command)
        case Leave():
            return _leave(office, uid, command)
        case Peek():
            return _peek(office, command)
        case Read():
            return _read(office, uid, command)
    return _change(office, uid, command, trusts_memory=trusts_memory)


def _create(office: Office, uid: str, command: Create) -> Json:
    if earlier := layout.load_creation(office.store, uid, command.id):
        return earlier
    table, answer = transitions.create(command, uid, new_code(office.chance), office.clock())
    hosting = layout.hosting_write(office.store, uid, table.code)
    office.store.commit([*layout.creation_writes(table), hosting])
    return answer


def _change(office: Office, uid: str, command: Change, *, trusts_memory: bool) -> Json:
    """Tries the table as this service last left it, which saves a read.

    That copy may be out of date. The commit checks it, so it may change a table; but it may
    not refuse a command, nor find that there is nothing to do.
    """
    code = parse_code(command.table)
    if trusts_memory and (recent := office.recent.get(code)):
        after = recent.table
        with suppress(Refusal):
            after, answer = transitions.change(after, uid, command, office.clock(), office.chance)
        if after is not recent.table:
            office.commit(recent, after)
            return answer
    _, answer = office.apply(office.load(code), uid, command)
    return answer


def _leave(office: Office, uid: str, command: Leave) -> Json:
    """Leaves the rematch too, if they were only carried into it."""
    table, answer = office.apply(office.load(parse_code(command.table)), uid, command)
    sequel = office.find(table.rematch)
    if sequel and transitions.has_left_before(sequel.table, table, uid):
        office.apply(sequel, uid, command)
    return answer


def _rematch(office: Office, uid: str, command: Rematch) -> Json:
    """Whoever asks first opens it, and everyone else is told the same code."""
    loaded = office.load(parse_code(command.table))
    loaded.table.require_welcome(uid)
    loaded.table.name_of(uid)
    if sequel := office.find(loaded.table.rematch):
        office.commit(sequel, transitions.follow(sequel.table, uid, command.id))
        return {"table": sequel.table.code}
    code = new_code(office.chance)
    after, opened = transitions.rematch(loaded.table, uid, command.id, code, office.clock())
    office.commit(loaded, after, *layout.creation_writes(opened))
    return {"table": code}


def _peek(office: Office, command: Peek) -> Json:
    table = layout.load_document(office.store, parse_code(command.table))
    names = [seat.name for seat in table.seats]
    seen: Json = {"game": table.game, "title": table.title, "status": table.status}
    return seen | {"names": names} | ({"host": table.host_name} if command.with_host else {})


def _read(office: Office, uid: str, command: Read) -> Json:
    loaded = office.load(parse_code(command.table))
    table, load_page = loaded.table, partial(layout.load_page, office.store, loaded.table.code)
    table.require_welcome(uid)
    if command.op == "hint":
        answer = hint_for(table, uid, office.chance)
    elif command.op == "events":
        answer = events_for(table, uid, command.types, load_page)
    else:
        answer = record_for(table, uid, load_page).to_json()
    office.commit(loaded, table)
    return answer
