"""Plays tables on a release, on SQLite and Firestore, and saves what it stored as fixtures.

It runs on the release's own code, with the emulators up:

    PYTHONPATH=RELEASE/functions:RELEASE/client .venv/bin/python tests/released/capture.py FOLDER
"""

import asyncio
import gzip
import json
import os
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random

import httpx
from capture_clubs import ClubScenario
from google.cloud import firestore

from boteco.core.formats import FORMAT
from boteco.games.bots import bots_for
from boteco.games.registry import GAMES
from boteco.service import TableService
from boteco.storage.firestore import FirestoreStore
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore

PROJECT, EMULATOR = "demo-capture", "127.0.0.1:8080"
START = datetime(2026, 1, 8, 20, tzinfo=UTC)
CARD_TYPES = ("action", "role", "regle", "question")
BIG_DECK = {
    "info": {"nom": "Big"},
    "cards": [
        {"type": CARD_TYPES[n % 4], "content": f"Card {n}: {{j1}} gives {{j2}} <b>{{b1-3}}</b>"}
        for n in range(2000)
    ],
}
OPTIONS = {
    "fodinha": {"lives": 7, "dealer_must_miss": True},
    "mentiroso": {},
    "onze": {},
    "roti": {"deck": "saideira", "length": 30},
}


class Scenario:
    def __init__(self, store, host):
        self.store, self.host, self.now, self.sent = store, host, START, []
        self.service, self._ids = TableService(store, Random(1), lambda: self.now), count()
        self.code = None

    def send(self, uid, op, /, **fields):
        return self.ask(uid, op, **fields | ({} if op == "create" else {"table": self.code}))

    def ask(self, uid, op, /, **fields):
        self.now += timedelta(seconds=5)
        command = {"op": op, "id": f"c{next(self._ids)}"} | fields
        self.sent.append([uid, command, self.now.isoformat()])
        return self.service.handle(uid, command)

    @property
    def table(self):
        return self.service.context.tables.load(self.code).table

    def open_lobby(self, game, options, bots=0):
        self.code = self.send(
            self.host, "create", game=game, name="Ana", options=options, listed=True, title="Quinta"
        )["table"]
        for name in ("Bia", "Caio"):
            self.send(name.lower(), "join", name=name)
        for _ in range(bots):
            self.send(self.host, "add_bot", level="steady")
        if game == "roti":
            self.send("bia", "add_guest", name="Duda")
        self.send("eva", "spectate", name="Eva")
        self.send("bia", "chat", text="Boa noite 🍺")

    def play(self, commands=None):
        if self.table.fixed_seats and self.table.status == "lobby":
            self.send(self.host, "add_bot", level="steady")
        for uid in self.table.players if self.table.status == "lobby" else ():
            self.send(uid, "ready")
        for number in count():
            table = self.table
            if table.status == "finished" or number == commands:
                return
            if table.due_at:
                self.send(self.host, "tick")
                continue
            [seat] = table.rules.turn(table.state)
            views = table.rules.public_view(table.state), table.rules.bot_view(table.state, seat)
            move = bots_for(table.rules)["steady"](*views, Random(table.version))
            self.send(table.seats[seat].uid, "move", move=move.to_json())

    def create_tables(self):
        """Creates tables in different states, and yields each one's name while it is current."""
        kinds = {game: (game, OPTIONS[game]) for game in GAMES}
        kinds["big-deck"] = "roti", {"deck": BIG_DECK, "length": 30}
        for name, (game, options) in kinds.items():
            middle = 70 if game in ("fodinha", "onze") else 8
            for stage, commands in (("lobby", 0), ("playing", middle), ("finished", None)):
                self.open_lobby(game, options, bots=1 if game in ("fodinha", "onze") else 0)
                if stage != "lobby":
                    self.play(commands)
                assert self.table.status == stage, name
                yield f"{name}-{stage}"
        self.open_lobby("onze", {"claim_seconds": 10})
        self.play(2)
        assert self.table.window
        yield "claim-window"
        self.open_lobby("fodinha", {"lives": 3}, bots=1)
        self.play(9)
        self.send(self.host, "give_seat", seat=3, to="eva")
        self.play()
        yield "seat-given"
        self.code = self.send("bia", "rematch")["table"]
        yield "rematch"
        self.open_lobby("roti", {"length": 4})
        self.play()
        self.send(self.host, "move", move={"type": "draw"})
        yield "second-pass"

    def finish_table(self):
        """Plays the table to its end, and returns the commands that it took and the record."""
        self.service, self.sent = TableService(self.store, Random(2), lambda: self.now), []
        self.play()
        return {"commands": self.sent[:], "record": self.send(self.host, "record")}


def capture(store, host, save):
    scenario = Scenario(store, host)
    codes = {}
    for name in scenario.create_tables():
        codes[name] = scenario.code
    story = {"host": host, "first_sent": scenario.sent[0]}
    if FORMAT > 1:
        club = ClubScenario(scenario)
        for name in club.create_tables():
            codes[name] = scenario.code
        story["club"] = club.answers()
    saved = save()
    tables = {}
    for name, code in codes.items():
        scenario.code = code
        tables[name] = {"code": code} | scenario.finish_table()
    return saved, story | {"tables": tables}


def firestore_documents():
    url = f"http://{EMULATOR}/v1/projects/{PROJECT}/databases/(default)/documents:runQuery"
    everything = {"structuredQuery": {"from": [{"allDescendants": True}]}}
    owner = {"Authorization": "Bearer owner"}
    found = httpx.post(url, json=everything, headers=owner, trust_env=False, timeout=60).json()
    return {
        each["document"]["name"].partition("/documents/")[2]: each["document"]["fields"]
        for each in found
        if "document" in each
    }


def main(folder):
    os.environ["FIRESTORE_EMULATOR_HOST"] = EMULATOR
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "boteco.sqlite3")

        def read_database():
            with closing(SqliteStore(file)) as other:
                other._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return file.read_bytes()

        store = SqliteStore(file)
        device = EmbeddedBackend(WatchedStore(store))
        token = asyncio.run(device.sign_in(None))
        database, story = capture(store, device.uid, read_database)
    cloud = FirestoreStore(firestore.Client(project=PROJECT))
    documents, same_story = capture(cloud, device.uid, firestore_documents)
    assert same_story == story
    files = {
        "boteco.sqlite3": database,
        "firestore.json": json.dumps(documents).encode(),
        "story.json": json.dumps(story | {"token": token}).encode(),
    }
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
