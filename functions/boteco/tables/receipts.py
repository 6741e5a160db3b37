"""The answers that a table has given, so that a command sent again takes effect once.

They outlast membership: someone who was removed may still have a `join` on its way.
"""

from dataclasses import replace
from hashlib import blake2b

from boteco.model import Json
from boteco.tables.table import Table

RECEIPTS_A_USER = 16
USERS_REMEMBERED = 256


def digest(command_id: str) -> str:
    """Short, whatever the id, as receipts are stored again at every move."""
    return blake2b(command_id.encode(), digest_size=8).hexdigest()


def earlier_answer(table: Table, uid: str, command_id: str) -> Json | None:
    return table.receipts.get(uid, {}).get(digest(command_id))


def with_receipt(table: Table, uid: str, command_id: str, answer: Json) -> Table:
    receipts = dict(table.receipts)
    own = [*receipts.pop(uid, {}).items(), (digest(command_id), answer)]
    receipts[uid] = dict(own[-RECEIPTS_A_USER:])
    if len(receipts) > USERS_REMEMBERED:
        here = {*table.players, *table.members}
        del receipts[next(other for other in receipts if other not in here)]
    return replace(table, receipts=receipts)
