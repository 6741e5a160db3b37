"""The data that each release stored, as `tests/released/capture.py` saved it."""

import gzip
import json
import secrets
from datetime import datetime
from random import Random

from boteco.service import TableService
from boteco.tables.views import TableDocument
from tests.support.processes import ROOT
from tests.support.stores import as_operator, database_of, documents_url, empty_firestore


class Release:
    """Its `story` holds the commands that were sent to it, and the answers that it gave."""

    def __init__(self, number):
        self.number = number
        self.story = json.loads(self.read_fixture("story.json"))
        self.host, self.tables = self.story["host"], self.story["tables"]

    def read_fixture(self, name):
        folder = ROOT / f"tests/released/format-{self.number}"
        return gzip.decompress((folder / f"{name}.gz").read_bytes())

    def sqlite_file(self, folder):
        file = folder / "boteco.sqlite3"
        file.write_bytes(self.read_fixture("boteco.sqlite3"))
        return file

    def firestore_store(self, store=None):
        store = store or empty_firestore()
        writes = [
            {"update": {"name": f"{database_of(store)}/documents/{path}", "fields": fields}}
            for path, fields in json.loads(self.read_fixture("firestore.json")).items()
        ]
        as_operator(f"{documents_url(store)}:commit", {"writes": writes})
        return store

    def document(self, store, name):
        return TableDocument.model_validate(store.load(f"tables/{self.tables[name]['code']}").data)

    def send(self, store, name, op, uid=None, **fields):
        return ask(store, uid or self.host, op, table=self.tables[name]["code"], **fields)


FORMAT_1, FORMAT_2 = Release(1), Release(2)


def replay_commands(store, commands):
    """Sends each command at its recorded time, with the capture's seed, and returns the answers."""
    now, answers = None, []
    service = TableService(store, Random(2), lambda: now)
    for uid, command, when in commands:
        now = datetime.fromisoformat(when)
        answers.append(service.handle(uid, command))
    return answers


def ask(store, uid, op, **fields):
    return TableService(store).handle(uid, {"op": op, "id": secrets.token_hex(8)} | fields)


def without_new_fields(new, old):
    """Drops from `new`, at any depth, the fields that `old` does not have."""
    if isinstance(old, dict):
        return {key: without_new_fields(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [without_new_fields(*pair) for pair in zip(new, old, strict=True)]
    return new
