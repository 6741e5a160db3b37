"""What people say at a table, and what the table itself announces."""

from dataclasses import replace
from datetime import datetime, timedelta

from boteco.refusals import Exhausted, Refusal
from boteco.tables.documents import Message, MessageKind
from boteco.tables.table import Table
from boteco.tables.text import clean_message

MESSAGES_KEPT = 30
BURST, BURST_TIME = 5, timedelta(seconds=10)
_TABLE_BURST = 200
NUDGE_AFTER = timedelta(seconds=15)


def say(table: Table, uid: str, text: str, now: datetime) -> Table:
    name, text = table.name_of(uid), clean_message(text)
    return announce(_counted(table, uid, now), "said", name, now, text, uid)


def nudge(table: Table, uid: str, seat: int, now: datetime) -> Table:
    name = table.name_of(uid)
    if seat not in table.awaited:
        raise Refusal("not_awaited", "The table is not waiting for anyone in that seat.")
    if now < table.waiting_since + NUDGE_AFTER:
        raise Refusal("too_soon", f"Give them {NUDGE_AFTER.seconds} seconds first.")
    return announce(_counted(table, uid, now), "nudged", name, now, table.seats[seat].name, uid)


def announce(
    table: Table,
    kind: MessageKind,
    name: str,
    now: datetime,
    text: str = "",
    uid: str | None = None,
) -> Table:
    number = table.chat[-1].n + 1 if table.chat else 1
    message = Message(n=number, kind=kind, uid=uid, name=name, text=text, at=now)
    return replace(table, chat=(*table.chat, message)[-MESSAGES_KEPT:])


def _counted(table: Table, uid: str, now: datetime) -> Table:
    spoken = [(speaker, at) for speaker, at in table.spoken if at > now - BURST_TIME]
    if sum(speaker == uid for speaker, _ in spoken) >= BURST or len(spoken) >= _TABLE_BURST:
        raise Exhausted("too_fast", f"At most {BURST} messages in {BURST_TIME.seconds} seconds.")
    return replace(table, spoken=(*spoken, (uid, now)))
