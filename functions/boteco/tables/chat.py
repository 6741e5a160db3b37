"""What people say at a table, and what the table itself announces."""

from dataclasses import replace
from datetime import datetime, timedelta

from boteco.core.commands import Request
from boteco.core.errors import Exhausted, Refusal
from boteco.core.models import Json
from boteco.core.retention import MESSAGES_KEPT
from boteco.core.text import clean_message
from boteco.tables.commands import Chat, Nudge
from boteco.tables.model import Seat, Table
from boteco.tables.views import NUDGE_AFTER, Message, MessageKind, Person

BURST, BURST_TIME = 5, timedelta(seconds=10)
_TABLE_BURST = 200


def say(table: Table, command: Chat, request: Request) -> Table:
    uid, now, _ = request
    who, text = table.person(uid), clean_message(command.text)
    return _with_message(_limit_rate(table, uid, now), "said", who, now, uid=uid, text=text)


def nudge(table: Table, command: Nudge, request: Request) -> Table:
    uid, now, _ = request
    seat, who = table.find_seat(command.seat, command.name), table.person(uid)
    if seat not in table.awaited:
        raise Refusal("not_awaited", "The table is not waiting for anyone in that seat.")
    if now < table.waiting_since + NUDGE_AFTER:
        raise Refusal("too_soon", f"Give them {NUDGE_AFTER.seconds} seconds first.")
    table, slow = _limit_rate(table, uid, now), table.seats[seat]
    return _with_message(table, "nudged", who, now, uid=uid, text=slow.name, text_by=slow.author)


def announce(
    table: Table, kind: MessageKind, who: Seat | Person, now: datetime, seat: Seat | None = None
) -> Table:
    """Adds a message of the table's own, which may also name a seat."""
    if seat is None:
        return _with_message(table, kind, who, now)
    return _with_message(table, kind, who, now, text=seat.name, text_by=seat.author)


def announce_changes(table: Table, who: Person, changes: Json, now: datetime) -> Table:
    """Says which rules someone has changed. Their changes in a row become one message."""
    if not changes:
        return table
    last = table.chat[-1] if table.chat else None
    after = _with_message(table, "rules", who, now)
    *earlier, message = after.chat
    if last and (last.kind, last.name_by) == ("rules", who.uid) and "game" not in changes:
        earlier, changes = earlier[:-1], (last.changes or {}) | changes
    return replace(after, chat=(*earlier, message.replace(changes=changes)))


def _with_message(
    table: Table,
    kind: MessageKind,
    who: Seat | Person,
    now: datetime,
    *,
    uid: str | None = None,
    text: str = "",
    text_by: str | None = None,
) -> Table:
    message = Message(
        n=table.chat[-1].n + 1 if table.chat else 1,
        kind=kind,
        uid=uid,
        name=who.name,
        name_by=who.author,
        text=text,
        text_by=text_by,
        at=now,
    )
    return replace(table, chat=_trim([*table.chat, message]))


def _trim(chat: list[Message]) -> tuple[Message, ...]:
    """The table's own messages take at most a third of a full chat, so they cannot wipe it."""
    if len(chat) > MESSAGES_KEPT:
        announcements = [each for each in chat if each.uid is None]
        chat.remove(announcements[0] if len(announcements) > MESSAGES_KEPT // 3 else chat[0])
    return tuple(chat)


def _limit_rate(table: Table, uid: str, now: datetime) -> Table:
    spoken = [(speaker, at) for speaker, at in table.spoken if at > now - BURST_TIME]
    if sum(speaker == uid for speaker, _ in spoken) >= BURST or len(spoken) >= _TABLE_BURST:
        raise Exhausted("too_fast", f"At most {BURST} messages in {BURST_TIME.seconds} seconds.")
    return replace(table, spoken=(*spoken, (uid, now)))
