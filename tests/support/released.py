"""What format 1 left in its stores, as tests/released/capture.py kept it."""

import gzip
import json
import secrets
from datetime import datetime
from random import Random

import httpx
from google.cloud import firestore

from boteco.service import TableService
from boteco.stores.firestore import FirestoreStore
from boteco_client.backends.firebase.project import EMULATORS
from tests.support.processes import ROOT


def kept(name):
    return gzip.decompress((ROOT / "tests/released/format-1" / f"{name}.gz").read_bytes())


STORY = json.loads(kept("story.json"))
HOST, TABLES = STORY["host"], STORY["tables"]


def sqlite_file(folder):
    file = folder / "boteco.sqlite3"
    file.write_bytes(kept("boteco.sqlite3"))
    return file


def firestore_store(project):
    documents = f"projects/{project}/databases/(default)/documents"
    writes = [
        {"update": {"name": f"{documents}/{path}", "fields": fields}}
        for path, fields in json.loads(kept("firestore.json")).items()
    ]
    httpx.post(
        f"http://{EMULATORS.firestore_host}/v1/{documents}:commit",
        json={"writes": writes},
        headers={"Authorization": "Bearer owner"},
        trust_env=False,
        timeout=60,
    ).raise_for_status()
    return FirestoreStore(firestore.Client(project=project))


def play_on(store, commands):
    """Sends each at its own time, with the chance that the release had, and returns the answers."""
    now, answers = None, []
    service = TableService(store, Random(2), lambda: now)
    for uid, command, when in commands:
        now = datetime.fromisoformat(when)
        answers.append(service.handle(uid, command))
    return answers


def ask(store, name, op, uid=HOST, **fields):
    command = {"op": op, "id": secrets.token_hex(8), "table": TABLES[name]["code"]} | fields
    return TableService(store).handle(uid, command)
