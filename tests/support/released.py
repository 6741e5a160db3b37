"""What each released format left in its stores, as tests/released/capture.py kept it."""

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
    def __init__(self, number):
        self.number = number
        self.story = json.loads(self.kept("story.json"))
        self.host, self.tables = self.story["host"], self.story["tables"]

    def kept(self, name):
        folder = ROOT / f"tests/released/format-{self.number}"
        return gzip.decompress((folder / f"{name}.gz").read_bytes())

    def sqlite_file(self, folder):
        file = folder / "boteco.sqlite3"
        file.write_bytes(self.kept("boteco.sqlite3"))
        return file

    def firestore_store(self, store=None):
        store = store or empty_firestore()
        writes = [
            {"update": {"name": f"{database_of(store)}/documents/{path}", "fields": fields}}
            for path, fields in json.loads(self.kept("firestore.json")).items()
        ]
        as_operator(f"{documents_url(store)}:commit", {"writes": writes})
        return store

    def document(self, store, name):
        return TableDocument.model_validate(store.load(f"tables/{self.tables[name]['code']}").data)

    def send(self, store, name, op, uid=None, **fields):
        return ask(store, uid or self.host, op, table=self.tables[name]["code"], **fields)


FORMAT_1, FORMAT_2 = Release(1), Release(2)


def play_on(store, commands):
    """Sends each at its own time, with the chance that the release had, and returns the answers."""
    now, answers = None, []
    service = TableService(store, Random(2), lambda: now)
    for uid, command, when in commands:
        now = datetime.fromisoformat(when)
        answers.append(service.handle(uid, command))
    return answers


def ask(store, uid, op, **fields):
    return TableService(store).handle(uid, {"op": op, "id": secrets.token_hex(8)} | fields)


def less_new_fields(new, old):
    if isinstance(old, dict):
        return {key: less_new_fields(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [less_new_fields(*pair) for pair in zip(new, old, strict=True)]
    return new
