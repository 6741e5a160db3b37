"""A table on the emulators whose deal a test has chosen, as only the operator could."""

from random import Random

from google.cloud import firestore

from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.tables import RecordedRandom


def operator():
    return firestore.Client(project=EMULATORS.id)


def send_stacked(code, seat, op, shuffle, **fields):
    """Sends one command as this seat's player, to a service whose pack is in this order."""
    uid = operator().document("tables", code).get().get("seats")[seat]["uid"]
    service = TableService(FirestoreStore(operator()), RecordedRandom({"shuffles": [shuffle]}))
    return service.handle(uid, {"op": op, "id": f"{Random().random()}", "table": code} | fields)
