"""The table service on SQLite, with a clock and a pack that a test controls."""

from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from boteco.core.errors import Refusal
from boteco.games.bots import bots_for
from boteco.games.shuffles import RecordedShuffles
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code, caught.value.message


def context_at(store, now, delete_user=lambda _uid: None):
    """Returns what a scheduled job works with, on a new instance of the service."""
    return TableService(store, clock=lambda: now, delete_user=delete_user).context


def load_table(store, code):
    """Returns the table as the server keeps it, secrets and all."""
    return TableService(store).context.tables.load(code).table


class RecordedRandom(Random):
    """A random generator that deals as a record says."""

    def __init__(self, record):
        super().__init__(0)
        self._first, self._shuffles = record.get("first", 0), RecordedShuffles(record["shuffles"])

    def randrange(self, *_):
        return self._first

    def shuffle(self, cards):
        cards[:] = self._shuffles(tuple(cards))


class RecordingStore(SqliteStore):
    def __init__(self):
        super().__init__(None)
        self.commits, self.loads = [], 0

    def load(self, path):
        self.loads += 1
        return super().load(path)

    def query_index(self, *query):
        entries = super().query_index(*query)
        self.loads += max(1, len(entries))
        return entries

    def count_index(self, *query):
        self.loads += 1
        return super().count_index(*query)

    def commit(self, writes):
        revisions = super().commit(writes)
        self.commits.append(writes)
        return revisions


class TableFixture:
    """One table. People are known by their names, which are their uids too."""

    level = "steady"
    """The bot level that `step` plays for people."""

    def __init__(self, rng=None, store=None, **fields):
        self.store, self.now = store or RecordingStore(), datetime(2030, 1, 1, tzinfo=UTC)
        self.service = TableService(self.store, rng or Random(0), lambda: self.now, **fields)
        self.code, self._ids, self.loads = None, count(), 0

    def clone(self):
        """Returns a fixture on a copy of the store, to try what would happen."""
        other = copy(self)
        other.store = RecordingStore()
        self.store._db.backup(other.store._db)
        other.service = TableService(other.store, Random(self.now.timestamp()), lambda: other.now)
        return other

    def open(self, *people, game="fodinha", **fields):
        self.code = self.send(people[0], "create", game=game, name=people[0], **fields)["table"]
        for person in people[1:]:
            self.send(person, "join", name=person)
        return self

    def send(self, uid, op, /, **fields):
        return self.ask(uid, op, **({} if op == "create" else {"table": self.code}) | fields)

    def ask(self, uid, op, /, **fields):
        """Sends a command as it is, with no `table` added."""
        before = getattr(self.store, "loads", 0)
        answer = self.service.handle(uid, {"op": op, "id": f"{next(self._ids)}"} | fields)
        self.loads += getattr(self.store, "loads", 0) - before
        return answer

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    @property
    def table(self):
        return self.store.load(f"tables/{self.code}").data

    def hand(self, uid):
        return self.store.load(f"tables/{self.code}/hands/{uid}").data

    @property
    def names(self):
        return [seat["name"] for seat in self.table["seats"]]

    def seat(self, name):
        return self.table["seats"][self.names.index(name)]

    @property
    def on_turn(self):
        table = self.table
        return table["seats"][table["public"]["turn"][0]]["uid"]

    @property
    def state(self):
        table = load_table(self.store, self.code)
        return table.state

    def bot_move(self, level="steady"):
        """Returns what a bot would play for the seat on turn."""
        table = load_table(self.store, self.code)
        game, state = table.rules, table.state
        views = game.public_view(state), game.bot_view(state, game.turn(state)[0])
        return bots_for(game)[level](*views, Random(table.version)).to_json()

    def step(self):
        if (table := self.table)["due_at"]:
            self.wait(60)
            self.send(table["members"][0], "tick")
        else:
            self.send(self.on_turn, "move", move=self.bot_move(self.level))

    def play_until_all_have_moved(self):
        waiting = {seat["uid"] for seat in self.table["seats"] if seat["uid"] and not seat["away"]}
        while waiting:
            waiting -= (
                set() if self.table["due_at"] and not self.table["awaited"] else {self.on_turn}
            )
            self.step()
        return self

    def finish(self):
        while self.table["status"] != "finished":
            self.step()
        return self
