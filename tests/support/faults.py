"""Whole games played by the client's own resending and listening, while things go wrong."""

import asyncio
import json
import sys
from collections import Counter
from contextlib import ExitStack, aclosing, asynccontextmanager, closing
from dataclasses import replace
from random import Random

from boteco.core.errors import Refusal, Unavailable
from boteco.storage.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.state.retry import deliver
from boteco_client.state.server_clock import ServerClock
from boteco_client.state.table.feed import TableFeed
from tests.support.clubs import recount
from tests.support.games import NAMES, final_view
from tests.support.players import plain_fodinha_move
from tests.support.processes import free_port, function_server, kill_with_children

SQLITE_SERVER = """
import json, pathlib, sys
from boteco.core.errors import Refusal
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore
service = TableService(SqliteStore(pathlib.Path(sys.argv[1])))
for line in sys.stdin:
    try:
        print(json.dumps({"result": service.handle(*json.loads(line))}), flush=True)
    except Refusal as refusal:
        print(json.dumps({"refusal": [refusal.code, refusal.message]}), flush=True)
"""


async def send(backend, op, fields):
    """Sends a command with the client's own retries."""
    return await deliver(backend.send, {"op": op, **fields}, lambda _: None)


class NoStorage:
    async def get(self, _key):
        return None

    async def set(self, _key, _value):
        pass


class SqliteServer:
    """The service in a process of its own, on a file that the listeners read."""

    def __init__(self, file, store):
        self._file, self._store, self._process, self._lock = file, store, None, asyncio.Lock()

    def new_backend(self):
        backend = EmbeddedBackend(self._store)
        backend.send = lambda command: self._send(backend.uid, command)
        return backend

    async def _send(self, uid, command):
        async with self._lock:
            pipe = asyncio.subprocess.PIPE
            process = self._process = self._process or await asyncio.create_subprocess_exec(
                sys.executable, "-c", SQLITE_SERVER, self._file, stdin=pipe, stdout=pipe
            )
            process.stdin.write(json.dumps([uid, command]).encode() + b"\n")
            line = await process.stdout.readline()
        self._store.wake(f"tables/{command.get('table')}")
        if not line:
            raise Unavailable("unavailable", "killed")
        if "refusal" in (reply := json.loads(line)):
            raise Refusal(*reply["refusal"])
        return reply["result"]

    async def kill(self):
        if process := self._process:
            self._process = None
            process.kill()
            await process.wait()


class FunctionServer:
    def __init__(self, folder, running):
        self._folder, self._running, self._port = folder, running, free_port()
        self._lock = asyncio.Lock()
        self._start()

    def _start(self):
        self._url, self._process = self._running.enter_context(
            function_server(self._folder, port=self._port)
        )

    def new_backend(self):
        return FirebaseBackend(replace(EMULATORS, command_url=self._url))

    async def kill(self):
        async with self._lock:
            kill_with_children(self._process)
            await asyncio.sleep(0.2)
            await asyncio.to_thread(self._start)


@asynccontextmanager
async def server_for(kind, folder):
    with ExitStack() as running:
        if kind == "firebase":
            yield FunctionServer(folder, running)
            return
        file = folder / "boteco.sqlite3"
        server = SqliteServer(file, WatchedStore(running.enter_context(closing(SqliteStore(file)))))
        try:
            yield server
        finally:
            await server.kill()


class FaultyBackend:
    KINDS = ("duplicated", "delayed", "request dropped", "answer dropped", None, None, None)

    def __init__(self, server, rng, faults, background):
        self._server, self._rng, self._faults, self._background = server, rng, faults, background
        self.real = server.new_backend()

    async def send(self, command):
        is_time_to_kill = sum(self._faults.values()) >= 40 * self._faults["killed"] + 10
        fault = "killed" if is_time_to_kill else self._rng.choice(self.KINDS)
        self._faults.update([fault] if fault else [])
        pause = self._rng.uniform(0, 0.1)
        if fault == "duplicated":
            self._background.append(
                asyncio.create_task(self._later(pause, self.real.send, command))
            )
        elif fault == "killed":
            self._background.append(asyncio.create_task(self._later(pause / 12, self._server.kill)))
        elif fault == "delayed":
            await asyncio.sleep(pause)
        answer = None if fault == "request dropped" else await self.real.send(command)
        if fault in ("request dropped", "answer dropped"):
            raise Unavailable("unavailable", fault)
        return answer

    async def watch(self, code, **options):
        async with aclosing(self.real.watch(code, **options)) as snapshots:
            async for snapshot in snapshots:
                if self._rng.random() < 0.02:
                    self._faults["listener cut"] += 1
                    raise Unavailable("unavailable", "cut")
                yield snapshot

    @staticmethod
    async def _later(pause, work, *arguments):
        await asyncio.sleep(pause)
        await work(*arguments)


async def play_through_faults(server, seed, lives=3):
    """Plays and checks one club game, and returns the faults that it met."""
    faults, background, acknowledged = Counter(), [], {}
    clients = [FaultyBackend(server, Random(f"{seed}/{n}"), faults, background) for n in range(3)]
    for client in clients:
        await client.real.sign_in(None)
    create = {"game": "fodinha", "name": NAMES[0], "seats": 3, "options": {"lives": lives}}
    club = await send(clients[0], "create_club", {"title": "Faults", "name": NAMES[0]})
    await asyncio.gather(*(send(each, "join_club", club | {"name": "Bia"}) for each in clients[1:]))
    at = await send(clients[0], "create", create | club)
    for client, name in zip(clients[1:], NAMES[1:], strict=False):
        await send(client, "join", at | {"name": name})

    async def play(seat, feed):
        moved_at = None
        while True:
            table, hand = feed.playback.table, feed.playback.private
            if table and not feed.playback.waiting:
                if table.status == "finished":
                    return feed.playback.public
                public = table.public
                size = public["hand_size"] - len(public["played"]) // sum(
                    map(bool, public["lives"])
                )
                has_hand = hand and (public["phase"] == "deal" or len(hand["cards"]) == size)
                if seat in public["turn"] and has_hand and moved_at != table.step:
                    moved_at, move = table.step, plain_fodinha_move(table, hand)
                    # No `step`, so that the id alone has to stop a repeat.
                    await send(clients[seat], "move", at | {"move": move})
                    acknowledged[moved_at] = {"seat": seat} | move
            await asyncio.sleep(0.005)

    feeds = [
        TableFeed(
            c,
            at["table"],
            ServerClock(c.send, NoStorage(), "clock"),
            pause_after=lambda _: 0,
            changed=lambda: None,
        )
        for c in clients
    ]
    running = [asyncio.create_task(feed.run()) for feed in feeds]
    try:
        async with asyncio.timeout(180):
            views = await asyncio.gather(*(play(*each) for each in enumerate(feeds)))
            record = await send(clients[0], "record", at)
            await asyncio.gather(*background, return_exceptions=True)
            histories = [await send(each, "history", {}) for each in clients]
            async with aclosing(clients[0].real.watch_list("clubs")) as lists:
                [kept] = await anext(lists)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, *background, return_exceptions=True)
        for client in clients:
            await client.real.close()
    assert record["moves"] == [acknowledged[step] for step in sorted(acknowledged)]
    assert views == [final_view(record)] * 3
    assert kept["standings"] == recount([(record, [each.real.uid for each in clients])])
    assert [each["totals"]["fodinha"]["games"] for each in histories] == [1] * 3
    return faults
