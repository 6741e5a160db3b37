"""Who may report what, and what a report keeps."""

from boteco.core.commands import Request, digest
from boteco.core.errors import Forbidden, Malformed, Refusal
from boteco.core.text import clean_message
from boteco.moderation.commands import SendReport
from boteco.moderation.model import MAX_MESSAGES, Report, Said
from boteco.tables.model import Table, is_deleted
from boteco.tables.views import Person

_MAX_REASONS = 3


def new_report(table: Table, command: SendReport, request: Request) -> Report:
    uid, now, _ = request
    # Someone who was insulted and then removed is no longer a member, but has receipts.
    if not table.listed and uid not in (*table.members, *table.bans, *table.receipts):
        raise Forbidden("not_a_member", "You have not been at this table.")
    is_of_table = command.name is None and command.uid is None
    who = None if is_of_table else _find_person(table, command)
    subject = who.uid if who else _responsible_for(table)
    if subject == uid:
        raise Malformed("own_report", "You cannot report yourself, or your own table.")
    return Report(
        id=digest(f"{table.code} {uid} {who.uid if who else ''}"),
        table=table.code,
        updated_at=now,
        reporter=uid,
        reasons=(clean_message(command.reason),),
        uid=subject,
        name=who.name if who else None,
        title=table.shown_title,
        title_by=_title_authors(table),
        messages=tuple(Said.of(each) for each in table.chat if each.kind == "said"),
    )


def merged(earlier: Report, new: Report) -> Report:
    """Adds a repeated report to the first. It returns `earlier` itself if nothing is new."""
    said = [each for each in new.messages if each not in earlier.messages]
    has_said_more = any(each.uid == new.uid for each in said)
    messages = (*earlier.messages, *said) if has_said_more else earlier.messages
    if earlier.is_reviewed:
        is_news = has_said_more or new.title != earlier.title
        return new.replace(messages=messages[-MAX_MESSAGES:]) if is_news else earlier
    after = earlier.replace(
        reasons=tuple(dict.fromkeys([*earlier.reasons, *new.reasons]))[:_MAX_REASONS],
        # Until it is reviewed it keeps what it has, so that nobody can push their words out.
        messages=messages[:MAX_MESSAGES],
        hides_listing=earlier.hides_listing or new.hides_listing,
    )
    return earlier if after == earlier else after.replace(updated_at=new.updated_at)


def can_be_hidden(table: Table) -> bool:
    is_approved = table.approved_title == digest(table.shown_title)
    return table.listed and not (table.listing_block or is_approved)


def _find_person(table: Table, command: SendReport) -> Person:
    """Also finds whoever typed a guest's name, and someone who spoke and has left."""
    named = [(each.author, each.name) for each in table.people]
    named += ((seat.author or "", seat.name) for seat in table.seats if seat.guest)
    named += ((each.name_by or "", each.name) for each in reversed(table.chat))
    for uid, name in named:
        is_meant = name == command.name if command.uid is None else uid == command.uid
        if is_meant and uid and not is_deleted(uid):
            return Person(uid=uid, name=name)
    raise _nobody()


def _responsible_for(table: Table) -> str:
    for uid in (*_title_authors(table), table.owner, table.host):
        if not is_deleted(uid):
            return uid
    raise _nobody()


def _title_authors(table: Table) -> tuple[str, ...]:
    shows_club_title = table.shown_title and not table.title
    authors = table.club.title_by if table.club and shows_club_title else table.title_by
    return tuple(uid for uid in authors if uid and not is_deleted(uid))


def _nobody() -> Refusal:
    return Refusal("no_such_name", "Nobody of that name is at this table now.")
