import json
import logging
import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from boteco.games.bots import bots_for
from boteco.storage.sqlite import SqliteStore
from boteco.tables.views import TableDocument
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.state.context import AppConfig
from boteco_client.state.retry import with_id
from tests.support.fake_client import FakeClient
from tests.support.fake_clock import use_fake_clock
from tests.support.fake_network import FakeNetwork, RemoteBackend
from tests.support.scenes import Scenes
from tests.support.tables import load_table

QUIET_PROFILE = {"explains": False, "plays_only_card": False, "one_tap": True}
"""A profile with no tips and no automatic moves, in which a card or a bid takes one tap."""


class ClientFixture:
    """A service with fake clients on it. Other players send commands, with their names as uids."""

    def __init__(self):
        self.code = None
        self.watched_store = WatchedStore(SqliteStore(None))
        self.store, self.clients = self.watched_store.inner, []
        self.service = self.watched_store.service = replace(
            self.watched_store.service, rng=Random(0), clock=self._clock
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

    def play_turn(self):
        table = load_table(self.store, self.code)
        game, [seat] = table.rules, self.table.public["turn"]
        views = game.public_view(table.state), game.bot_view(table.state, seat)
        move = bots_for(game)["steady"](*views, Random(0))
        self.send(table.seats[seat].uid, "move", move=move.to_json())

    async def new_client(
        self,
        name="Ana",
        route="/",
        *,
        network=None,
        has_device_backend=False,
        profile=None,
        **options,
    ):
        network = network or FakeNetwork()
        config = AppConfig(lambda: RemoteBackend(self.watched_store, network), "boteco.embedded")
        if has_device_backend:
            own = WatchedStore(SqliteStore(None), has_limits=False)
            config = replace(config, device_backend=lambda: EmbeddedBackend(own))
        self.clients.append(client := FakeClient(config, network, **options))
        if name:
            profile = QUIET_PROFILE | {"name": name} | (profile or {})
            client.storage.setdefault("boteco.profile", json.dumps(profile))
        return await client.open(route)

    async def host_table(self, *others, game="fodinha", client=None, **fields):
        """Returns Ana's client, at a new table with these people."""
        client = client or await self.new_client()
        self.code = self.send(client.uid, "create", game=game, name="Ana", **fields)["table"]
        for other in others:
            self.send(other, "join", name=other)
        await client.go(f"/t/{self.code}")
        return client

    async def show(self, client, scene):
        scenes = Scenes(self.watched_store, client.uid)
        steps = getattr(scenes, scene)()
        if scenes.device_storage:
            client.storage |= scenes.device_storage
            await client.reload()
        await client.visit(*steps)

    async def at_position(self, game, players, when, profile=None, **fields):
        """Returns Ana's client in seat 0, at the first position for which `when` is true."""
        client = await self.new_client(profile=profile)
        route = Scenes(self.watched_store, client.uid, len(self.clients) - 1)._table(
            game, players, when, **fields
        )
        self.code = route.rpartition("/")[2]
        await client.go(route)
        return client


@pytest.fixture
async def env(monkeypatch, caplog):
    use_fake_clock(monkeypatch)
    env = ClientFixture()
    yield env
    for client in env.clients:
        await client.close()
        await client.wait()
    env.store.close()
    monkeypatch.undo()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
