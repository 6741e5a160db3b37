"""What the first release stored opens whole, on both stores."""

from contextlib import closing

from boteco.stores.sqlite import SqliteStore
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from tests.support.released import HOST, STORY, TABLES, ask, play_on, sqlite_file


def test_every_table_plays_to_its_end_and_gives_the_record_that_the_release_gave(store):
    for name, table in TABLES.items():
        play_on(store, table["commands"])
        assert ask(store, name, "record") == table["record"], name


def test_a_create_that_is_sent_again_still_finds_its_table(store):
    [answer] = play_on(store, [STORY["first_sent"]])
    assert answer == {"table": TABLES["fodinha-lobby"]["code"]}


async def test_a_device_is_still_known_and_finds_its_tables(tmp_path):
    with closing(SqliteStore(sqlite_file(tmp_path))) as store:
        backend = EmbeddedBackend(WatchedStore(store))
        assert await backend.sign_in(STORY["token"]) == STORY["token"]
        mine = await anext(backend.watch_list("tables"))
    assert backend.uid == HOST
    assert {each["code"] for each in mine} == {each["code"] for each in TABLES.values()}
