"""The handlers of commands about push messages."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from boteco.clubs.repository import find_club
from boteco.core.codes import parse_code
from boteco.core.errors import Exhausted
from boteco.core.models import Json
from boteco.push import commands
from boteco.push.sender import Delivery, PushSender, require_known_service
from boteco.push.triggers import club_triggers, table_triggers
from boteco.storage.store import Conflict
from boteco.tables.context import CommandContext
from boteco.users.repository import PushSubscription, load_user, user_write

MAX_SUBSCRIPTIONS = 10


@dataclass(frozen=True)
class PushContext(CommandContext):
    push_sender: Callable[[], PushSender | None]


def get_key(context: PushContext, _uid: str, _command: commands.PushKey) -> Json:
    sender = context.push_sender()
    return {"key": sender.public_key if sender else None}


def subscribe(context: CommandContext, uid: str, command: commands.Subscribe) -> Json:
    require_known_service(command.endpoint)
    context.require_account(uid)
    loaded = load_user(context.store, uid)
    others = loaded.value.without_subscription(command.endpoint).subscriptions
    if len(others) >= MAX_SUBSCRIPTIONS:
        raise Exhausted("too_many_devices", f"At most {MAX_SUBSCRIPTIONS} devices get notices.")
    new = PushSubscription.model_validate(command.model_dump())
    if (user := loaded.value.replace(subscriptions=(*others, new))) != loaded.value:
        context.store.commit([user_write(uid, loaded, user)])
    return {}


def unsubscribe(context: CommandContext, uid: str, command: commands.Unsubscribe) -> Json:
    loaded = load_user(context.store, uid)
    if (user := loaded.value.without_subscription(command.endpoint)) != loaded.value:
        context.store.commit([user_write(uid, loaded, user)])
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
    deliveries = [
        Delivery(to, trigger.message, partial(_drop_dead, context, trigger.uid, to.endpoint))
        for trigger in sender.throttle(triggers, now)
        if trigger.uid != uid
        for to in load_user(context.store, trigger.uid).value.subscriptions
    ]
    sender.send_all(deliveries)
    return {"sent": len(deliveries)}


def _drop_dead(context: CommandContext, uid: str, endpoint: str) -> None:
    with suppress(Conflict):  # The next message finds it dead again.
        unsubscribe(context, uid, commands.Unsubscribe(endpoint=endpoint))
