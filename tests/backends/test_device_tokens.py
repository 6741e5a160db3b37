"""What the embedded back end stores about a browser, and for how long."""

import sqlite3
import time
from contextlib import closing

import pytest

from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Write
from boteco_client.backends.appearance import Appearance
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.state.retry import with_id
from tests.support.tables import refused

CREATE = {"op": "create", "game": "fodinha", "name": "Ana"}


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as file:
        yield WatchedStore(file)


def stored(folder, collection):
    with closing(sqlite3.connect(folder / "boteco.sqlite3")) as file:
        found = file.execute("SELECT data FROM documents WHERE path GLOB ?", (f"{collection}/*",))
        return [data for (data,) in found]


async def signed_in(store, token=None):
    backend = EmbeddedBackend(store)
    return backend, await backend.sign_in(token)


async def test_a_ticket_is_deleted_once_it_has_expired(store, tmp_path, monkeypatch):
    (ana, _), now = await signed_in(store), time.time()
    old = await ana.make_ticket(Appearance(name="Old"))
    as_released = {"format": 1, "uid": ana.uid, "name": "Older", "until": now - 1}
    store.commit([Write("tickets/abc", as_released)])
    monkeypatch.setattr(time, "time", lambda: now + 601)
    new = await ana.make_ticket(Appearance(name="New"))
    store.tokens.delete_expired_tickets()
    assert ["New" in each for each in stored(tmp_path, "tickets")] == [True]
    with refused("link_used"):
        await ana.redeem(old)
    assert await ana.redeem(new)


async def test_a_deleted_user_leaves_no_token_or_ticket_and_no_tab_acts_as_them(store, tmp_path):
    (ana, token), (laptop, _), (bia, _) = [await signed_in(store) for _ in range(3)]
    await laptop.redeem(await ana.make_ticket())
    unused = await ana.make_ticket(Appearance(name="Ana"))
    for _ in range(2):
        assert await ana.send(with_id({"op": "delete_account"})) == {"done": True}

    kept = [each for kind in ("devices", "tickets", "revoked") for each in stored(tmp_path, kind)]
    assert ana.uid not in str(kept) and "Ana" not in str(kept) and bia.uid in str(kept)
    for use in (laptop.send(with_id(CREATE)), laptop.make_ticket()):
        with refused("account_deleted"):
            await use
    with refused("link_used"):
        await bia.redeem(unused)
    assert (await signed_in(store, token))[0].sign_out_reason == "account_deleted"


async def test_a_tab_whose_browser_has_signed_out_can_neither_send_nor_read(store):
    ana, token = await signed_in(store)
    tab, _ = await signed_in(store, token)
    code = (await ana.send(with_id(CREATE)))["table"]
    await ana.sign_out()
    await tab.user_changed()
    for use in (tab.send(with_id(CREATE)), anext(tab.watch(code)), anext(tab.watch_list("tables"))):
        with refused("signed_out"):
            await use
