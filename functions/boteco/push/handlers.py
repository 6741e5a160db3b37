"""Commands about notices."""

from contextlib import suppress
from functools import partial

from boteco.clubs.repository import load_player, player_write
from boteco.clubs.table_sync import club_of
from boteco.core.codes import parse_code
from boteco.core.errors import Exhausted
from boteco.core.models import Json
from boteco.push.commands import PushCommand, PushKey, Ring, Subscribe
from boteco.push.sender import PushSender
from boteco.push.subscriptions import MAX_SUBSCRIPTIONS, require_known_service
from boteco.push.triggers import calls_from, calls_to
from boteco.storage.store import Conflict
from boteco.tables.context import CommandContext
from boteco.users.model import PushSubscription


def answer(context: CommandContext, uid: str, command: PushCommand) -> Json:
    if isinstance(command, PushKey):
        push_sender = context.push_sender()
        return {"key": push_sender and push_sender.public_key}
    if isinstance(command, Ring):
        push_sender = context.push_sender()
        return {"sent": push_sender and _ring(context, push_sender, uid, command)}
    if isinstance(command, Subscribe):
        _subscribe(context, uid, command)
    else:
        _unsubscribe(context, uid, command.endpoint)
    return {}


def _subscribe(context: CommandContext, uid: str, command: Subscribe) -> None:
    require_known_service(command.endpoint)
    context.require_account(uid)
    held = load_player(context.store, uid)
    others = held.value.unsubscribed(command.endpoint).subscriptions
    if len(others) >= MAX_SUBSCRIPTIONS:
        raise Exhausted("too_many_devices", f"At most {MAX_SUBSCRIPTIONS} devices get notices.")
    subscriptions = (*others, PushSubscription.model_validate(command.model_dump()))
    if subscriptions != held.value.subscriptions:
        context.store.commit(
            [player_write(uid, held, held.value.replace(subscriptions=subscriptions))]
        )


def _unsubscribe(context: CommandContext, uid: str, endpoint: str) -> None:
    held = load_player(context.store, uid)
    if (player := held.value.unsubscribed(endpoint)) != held.value:
        context.store.commit([player_write(uid, held, player)])


def _ring(context: CommandContext, push_sender: PushSender, uid: str, command: Ring) -> int:
    table, now = context.load(parse_code(command.table)).table, context.clock()
    table.require_member(uid)
    calls = list(calls_from(table, now))
    if table.status == "lobby" and (held := club_of(context, table)):
        calls += calls_to(held.value, table, uid, now)
    parcels = [
        (subscription, call.notice, partial(_drop, context, call.uid, subscription.endpoint))
        for call in push_sender.due(calls, now)
        if call.uid != uid
        for subscription in load_player(context.store, call.uid).value.subscriptions
    ]
    push_sender.ring(parcels)
    return len(parcels)


def _drop(context: CommandContext, uid: str, endpoint: str) -> None:
    with suppress(Conflict):  # The next notice finds it dead again.
        _unsubscribe(context, uid, endpoint)
