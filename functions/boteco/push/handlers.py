"""The handlers of commands about push messages, and of reminders."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from boteco.clubs.repository import find_club
from boteco.core.codes import parse_code
from boteco.core.commands import digest
from boteco.core.errors import Exhausted
from boteco.core.logging import log_crash
from boteco.core.models import Json
from boteco.push import commands, reminders
from boteco.push.reminders import Reminder, Schedule
from boteco.push.sender import Delivery, PushSender, require_known_service
from boteco.push.triggers import Trigger, club_triggers, table_triggers, waiting_triggers
from boteco.storage.store import Conflict
from boteco.tables import handlers as tables
from boteco.tables.commands import Tick
from boteco.tables.context import CommandContext
from boteco.tables.model import Table
from boteco.users.repository import PushSubscription, load_user, user_write

MAX_SUBSCRIPTIONS = 10


@dataclass(frozen=True)
class PushContext(CommandContext):
    push_sender: Callable[[], PushSender | None]
    schedule_reminder: Schedule | None


def get_key(context: PushContext, uid: str, command: commands.PushKey) -> Json:
    sender = context.push_sender()
    answer: Json = {"key": sender.public_key if sender else None}
    if command.endpoint:
        subscriptions = load_user(context.store, uid).value.subscriptions
        answer["subscribed"] = any(each.endpoint == command.endpoint for each in subscriptions)
    return answer


def subscribe(context: CommandContext, uid: str, command: commands.Subscribe) -> Json:
    require_known_service(command.endpoint)
    context.require_account(uid)
    loaded = load_user(context.store, uid)
    muted = (it.muted for it in loaded.value.subscriptions if it.endpoint == command.endpoint)
    others = loaded.value.without_subscription(command.endpoint).subscriptions
    if len(others) >= MAX_SUBSCRIPTIONS:
        raise Exhausted("too_many_devices", f"At most {MAX_SUBSCRIPTIONS} devices get notices.")
    new = PushSubscription.model_validate(command.model_dump() | {"muted": next(muted, ())})
    if new not in loaded.value.subscriptions:
        user = loaded.value.replace(subscriptions=(*others, new))
        context.store.commit([user_write(uid, loaded, user), *context.charge(uid, changes=1)])
    return {}


def unsubscribe(context: CommandContext, uid: str, command: commands.Unsubscribe) -> Json:
    loaded = load_user(context.store, uid)
    if (user := loaded.value.without_subscription(command.endpoint)) != loaded.value:
        context.store.commit([user_write(uid, loaded, user)])
    return {}


def set_muted(context: CommandContext, uid: str, command: commands.SetMuted) -> Json:
    loaded = load_user(context.store, uid)
    muted = tuple(sorted({_mute_digest(uid, other) for other in command.uids}))
    subscriptions = tuple(
        each.replace(muted=muted) if each.endpoint == command.endpoint else each
        for each in loaded.value.subscriptions
    )
    if (user := loaded.value.replace(subscriptions=subscriptions)) != loaded.value:
        context.store.commit([user_write(uid, loaded, user), *context.charge(uid, changes=1)])
    return {}


def ring(context: PushContext, uid: str, command: commands.Ring) -> Json:
    """Sends the messages that the table has reason to send now. The sender chooses none."""
    if (sender := context.push_sender()) is None:
        return {"sent": None}
    table, now = context.tables.load(parse_code(command.table)).table, context.clock()
    table.require_member(uid)
    triggers = list(table_triggers(table, now))
    if (
        table.status == "lobby"
        and table.club
        and (club := find_club(context.store, table.club.code))
    ):
        triggers += club_triggers(club.value, table, uid, now)
    fresh = (each for each in sender.throttle(triggers, now) if each.uid != uid)
    deliveries = _deliveries(context, fresh)
    sender.send_all(deliveries)
    start_reminders(context, table)  # The first attempt, as the game started, may have failed.
    return {"sent": len(deliveries)}


def start_reminders(context: PushContext, table: Table) -> None:
    """A failure is only logged, as the command that led here has taken effect."""
    if context.schedule_reminder and reminders.is_watched(table, now := context.clock()):
        try:
            context.schedule_reminder(reminders.next_reminder(table, now))
        except Exception as error:
            log_crash("reminder not scheduled", error)


def remind(context: PushContext, reminder: Reminder) -> None:
    """Tells whoever has kept the table waiting, once for each wait, and schedules the next look."""
    sender, loaded = context.push_sender(), context.tables.find(reminder.table)
    now = max(context.clock(), reminder.at)
    if not (sender and context.schedule_reminder and loaded):
        return
    table, bots_go_on_at = loaded.table, None
    if not reminders.is_watched(table, now):
        return
    # With no page open to send `tick`, the turn would never get past the bots to a person.
    if (due_at := reminders.bots_due_at(table)) and due_at <= now:
        with suppress(Conflict):  # A page is open after all.
            tick, uid = Tick(id=reminder.id, table=table.code), reminders.people_still_in(table)[0]
            table, _ = tables.tick.commit(context, loaded, uid, tick)
            bots_go_on_at = reminders.bots_due_at(table)
    since = table.waiting_since
    is_due = now >= since + reminders.WAITING_AFTER and since != reminder.told_of
    deliveries = _deliveries(context, waiting_triggers(table) if is_due else ())
    following = reminders.next_reminder(table, now, since if is_due else reminder.told_of)
    if bots_go_on_at and bots_go_on_at > now:
        following = following.replace(at=bots_go_on_at)
    # This comes first: if it fails the reminder is run again, and must have sent nothing.
    context.schedule_reminder(following)
    sender.send_all(deliveries, always_wait=True)


def _deliveries(context: CommandContext, triggers: Iterable[Trigger]) -> list[Delivery]:
    return [
        Delivery(to, trigger.message, partial(_drop_dead, context, trigger.uid, to.endpoint))
        for trigger in triggers
        for to in load_user(context.store, trigger.uid).value.subscriptions
        if not trigger.sender or _mute_digest(trigger.uid, trigger.sender) not in to.muted
    ]


def _mute_digest(uid: str, muted: str) -> str:
    return digest(f"{uid} mutes {muted}")


def _drop_dead(context: CommandContext, uid: str, endpoint: str) -> None:
    with suppress(Conflict):  # The next message finds it dead again.
        unsubscribe(context, uid, commands.Unsubscribe(endpoint=endpoint))
