"""Commands about notices."""

from contextlib import suppress
from functools import partial

from boteco.clubs.repository import load_player, player_write
from boteco.clubs.table_sync import club_of
from boteco.core.codes import parse_code
from boteco.core.errors import Exhausted
from boteco.core.models import Json
from boteco.push.commands import PushCommand, PushKey, Ring, Subscribe
from boteco.push.sender import Bell
from boteco.push.subscriptions import MAX_SUBSCRIPTIONS, Subscription, require_known_service
from boteco.push.triggers import calls_from, calls_to
from boteco.storage.store import Conflict
from boteco.tables.context import Office


def answer(office: Office, uid: str, command: PushCommand) -> Json:
    if isinstance(command, PushKey):
        bell = office.bell()
        return {"key": bell and bell.public_key}
    if isinstance(command, Ring):
        bell = office.bell()
        return {"sent": bell and _ring(office, bell, uid, command)}
    if isinstance(command, Subscribe):
        _subscribe(office, uid, command)
    else:
        _unsubscribe(office, uid, command.endpoint)
    return {}


def _subscribe(office: Office, uid: str, command: Subscribe) -> None:
    require_known_service(command.endpoint)
    office.require_account(uid)
    held = load_player(office.store, uid)
    others = held.value.unsubscribed(command.endpoint).subscriptions
    if len(others) >= MAX_SUBSCRIPTIONS:
        raise Exhausted("too_many_devices", f"At most {MAX_SUBSCRIPTIONS} devices get notices.")
    subscriptions = (*others, Subscription.model_validate(command.model_dump()))
    if subscriptions != held.value.subscriptions:
        office.store.commit([player_write(uid, held, held.value.but(subscriptions=subscriptions))])


def _unsubscribe(office: Office, uid: str, endpoint: str) -> None:
    held = load_player(office.store, uid)
    if (player := held.value.unsubscribed(endpoint)) != held.value:
        office.store.commit([player_write(uid, held, player)])


def _ring(office: Office, bell: Bell, uid: str, command: Ring) -> int:
    table, now = office.load(parse_code(command.table)).table, office.clock()
    table.require_member(uid)
    calls = list(calls_from(table, now))
    if table.status == "lobby" and (held := club_of(office, table)):
        calls += calls_to(held.value, table, uid, now)
    parcels = [
        (subscription, call.notice, partial(_drop, office, call.uid, subscription.endpoint))
        for call in bell.due(calls, now)
        if call.uid != uid
        for subscription in load_player(office.store, call.uid).value.subscriptions
    ]
    bell.ring(parcels)
    return len(parcels)


def _drop(office: Office, uid: str, endpoint: str) -> None:
    with suppress(Conflict):  # The next notice finds it dead again.
        _unsubscribe(office, uid, endpoint)
