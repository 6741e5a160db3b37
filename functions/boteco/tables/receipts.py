"""The answers that a table has given, so that a command sent again takes effect once.

They outlast membership: someone who was removed may still have a `join` on its way.
"""

from dataclasses import replace

from boteco.core.idempotency import creation_receipt, digest
from boteco.core.models import Json
from boteco.tables.model import Table
from boteco.tables.views import Receipt

RECEIPTS_A_USER = 16
USERS_REMEMBERED = 256


def with_creation_receipt(table: Table, uid: str, command_id: str) -> Table:
    receipt = creation_receipt(uid, command_id)
    return replace(table, creation_receipts=(*table.creation_receipts, receipt))


def earlier_answer(table: Table, uid: str, command_id: str) -> Json | None:
    receipt = Receipt(uid=uid, digest=digest(command_id))
    if receipt in table.interim_receipts:
        return {}
    return table.receipts.get(uid, {}).get(receipt.digest)


def with_receipt(table: Table, uid: str, command_id: str, answer: Json) -> Table:
    return _filed(table, uid, digest(command_id), answer)


def with_interim_receipt(table: Table, uid: str, command_id: str) -> Table:
    receipt = Receipt(uid=uid, digest=digest(command_id))
    return replace(table, interim_receipts=(*table.interim_receipts, receipt))


def filing_interim_receipts(table: Table) -> Table:
    for receipt in table.interim_receipts:
        table = replace(_filed(table, receipt.uid, receipt.digest, {}), interim_receipts=())
    return table


def _filed(table: Table, uid: str, digested: str, answer: Json) -> Table:
    receipts = dict(table.receipts)
    own = [*receipts.pop(uid, {}).items(), (digested, answer)]
    receipts[uid] = dict(own[-RECEIPTS_A_USER:])
    if len(receipts) > USERS_REMEMBERED:
        here = {*table.players, *table.members}
        del receipts[next(other for other in receipts if other not in here)]
    return replace(table, receipts=receipts)
