import json
import logging
import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from boteco.games.bots import bots_for
from boteco.storage.sqlite import SqliteStore
from boteco.tables import repository
from boteco.tables.views import TableDocument
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.state.context import Site
from boteco_client.state.retry import with_id
from tests.support.hurry import hurry
from tests.support.phone import Phone
from tests.support.scenes import Scenes
from tests.support.signal import FarBackend, Signal

PLAIN = {"explains": False, "plays_only_card": False}
"""A profile with which nothing happens unasked."""


class Town:
    """A service with phones on it. Other people play by commands, with their names for uids."""

    def __init__(self):
        self.code = None
        self.watched = WatchedStore(SqliteStore(None))
        self.store, self.phones = self.watched.inner, []
        self.service = self.watched.service = replace(
            self.watched.service, rng=Random(0), clock=self._clock
        )

    def _clock(self):
        return datetime.fromtimestamp(time.time(), UTC)

    @property
    def table(self):
        return TableDocument.model_validate(self.store.load(f"tables/{self.code}").data)

    def send(self, uid, op, /, **fields):
        at_table = {} if op == "create" else {"table": self.code}
        return self.service.handle(uid, with_id({"op": op} | at_table | fields))

    def open(self, host, game="fodinha", **fields):
        self.code = self.send(host, "create", game=game, name=host, **fields)["table"]

    def play_for_whoever_is_on_turn(self):
        table, _ = repository.load_table(self.store, self.code)
        game, [seat] = table.rules, self.table.public["turn"]
        views = game.public_view(table.state), game.bot_view(table.state, seat)
        move = bots_for(game)["steady"](*views, Random(0))
        self.send(table.seats[seat].uid, "move", move=move.to_json())

    async def phone(
        self, name="Ana", route="/", *, signal=None, has_own_store=False, profile=None, **options
    ):
        signal = signal or Signal()
        site = Site(lambda: FarBackend(self.watched, signal), "boteco.embedded")
        if has_own_store:
            own = WatchedStore(SqliteStore(None))
            site = replace(site, device_backend=lambda: EmbeddedBackend(own))
        self.phones.append(phone := Phone(site, signal, **options))
        if name:
            profile = PLAIN | {"name": name} | (profile or {})
            phone.storage.setdefault("boteco.profile", json.dumps(profile))
        return await phone.open(route)

    async def host(self, *others, game="fodinha", phone=None, **fields):
        """Ana's phone, at a new table with these people."""
        phone = phone or await self.phone()
        self.code = self.send(phone.uid, "create", game=game, name="Ana", **fields)["table"]
        for other in others:
            self.send(other, "join", name=other)
        await phone.go(f"/t/{self.code}")
        return phone

    async def at(self, game, players, when, profile=None, **fields):
        """Ana's phone in seat 0, at the first position of any game that suits."""
        phone = await self.phone(profile=profile)
        route = Scenes(self.watched, phone.uid, len(self.phones) - 1)._table(
            game, players, when, **fields
        )
        self.code = route.rpartition("/")[2]
        await phone.go(route)
        return phone


@pytest.fixture
async def town(monkeypatch, caplog):
    hurry(monkeypatch)
    town = Town()
    yield town
    for phone in town.phones:
        await phone.close()
        await phone.wait()
    town.store.close()
    monkeypatch.undo()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
