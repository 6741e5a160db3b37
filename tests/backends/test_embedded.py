import sqlite3
from contextlib import closing

import pytest

from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Conflict, Expect, Write
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from tests.support.tables import refused


async def test_the_file_is_private_and_holds_no_token(tmp_path):
    file = tmp_path / "boteco.sqlite3"
    with closing(SqliteStore(file)) as store:
        backend = EmbeddedBackend(WatchedStore(store))
        token = await backend.sign_in(None)
    assert backend.uid.encode() in file.read_bytes()
    assert token.encode() not in file.read_bytes()
    assert file.stat().st_mode & 0o077 == 0


def test_a_commit_that_conflicts_keeps_none_of_its_writes():
    store = SqliteStore(None)
    store.commit([Write("a", {"n": 1})])
    stale = store.load("a")
    store.commit([Write("a", {"n": 2}, over=stale)])
    for over in (stale, Expect.NOTHING):
        with pytest.raises(Conflict):
            store.commit([Write("b", {}), Write("a", {"n": 3}, over=over)])
    assert (store.load("a").data, store.load("b")) == ({"n": 2}, None)


def test_a_file_in_a_newer_format_is_refused_untouched(tmp_path):
    file = tmp_path / "boteco.sqlite3"
    with closing(sqlite3.connect(file)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with refused("newer_format"):
        SqliteStore(file)
    assert file.read_bytes() == before
