"""What the first release stored opens whole, on both stores."""

from contextlib import closing
from datetime import timedelta

from boteco.games.records import parse_record, replay, result_of
from boteco.service import TableService
from boteco.stores.sqlite import SqliteStore
from boteco.sweep import sweep, tidy
from boteco.tables.documents import TableDocument
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from tests.support.released import HOST, STORY, TABLES, ask, play_on, sqlite_file


def test_every_table_plays_to_its_end_and_gives_the_record_that_the_release_gave(store):
    for name, table in TABLES.items():
        play_on(store, table["commands"])
        record = ask(store, name, "record")
        assert {key: record[key] for key in table["record"]} == table["record"], name


def test_a_create_that_is_sent_again_still_finds_its_table(store):
    [answer] = play_on(store, [STORY["first_sent"]])
    assert answer == {"table": TABLES["fodinha-lobby"]["code"]}


def document(store, name):
    return TableDocument.model_validate(store.load(f"tables/{TABLES[name]['code']}").data)


def test_finished_games_get_their_places_and_keep_their_place_in_my_list(store):
    names = [f"{game}-finished" for game in ("fodinha", "mentiroso", "onze", "roti")]
    before = [document(store, name) for name in names]
    tidy(store, before[0].updated_at)
    for name, old in zip(names, before, strict=True):
        new = document(store, name)
        assert old.needs_upgrade and not new.needs_upgrade
        assert new.result == result_of(list(replay(parse_record(TABLES[name]["record"]))))
        assert (new.result is None) == (new.game == "roti")
        assert (new.format, new.version, new.updated_at) == (1, old.version, old.updated_at)
        assert new.finished_at == old.updated_at


def test_finished_games_come_into_history_and_count_once(store):
    statuses = {table["code"]: document(store, name).status for name, table in TABLES.items()}
    for _ in range(2):
        tidy(store, document(store, "fodinha-finished").updated_at)
        page = TableService(store).handle(HOST, {"op": "history", "id": "history"})
        finished = {code for code, status in statuses.items() if status == "finished"}
        assert {each["table"] for each in page["games"]} == finished
        counted = [each for each in page["games"] if each["game"] != "roti"]
        assert sum(each["games"] for each in page["totals"].values()) == len(counted) > 2


def test_an_account_is_deleted_from_the_releases_tables_too(store):
    tidy(store, document(store, "fodinha-finished").updated_at)
    own = {name: document(store, name).host_name for name in TABLES}
    while not TableService(store).handle(HOST, {"op": "delete_account", "id": "go"})["done"]:
        pass
    for name in TABLES:
        table = document(store, name)
        assert HOST not in table.members and own[name] not in [it.name for it in table.seats]


def less_new_fields(new, old):
    if isinstance(old, dict):
        return {key: less_new_fields(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [less_new_fields(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_a_tick_brings_a_table_up_to_date_and_changes_nothing_that_it_showed(store):
    for name in ("fodinha-lobby", "onze-playing", "big-deck-playing", "fodinha-finished"):
        path = f"tables/{TABLES[name]['code']}"
        old, now = store.load(path).data, document(store, name).updated_at
        tick = {"op": "tick", "id": "tick", "table": TABLES[name]["code"]}
        TableService(store, clock=lambda now=now: now).handle(HOST, tick)
        new = store.load(path).data
        assert less_new_fields(new, old) == old
        assert not document(store, name).needs_upgrade


def test_a_command_that_the_release_answered_is_not_applied_again(store):
    uid, command, when = STORY["first_sent"]
    code = TABLES["fodinha-lobby"]["code"]
    before = document(store, "fodinha-lobby").chat
    again = {"op": "chat", "id": command["id"], "table": code, "text": "Twice"}
    assert play_on(store, [(uid, again, when)]) == [{"table": code}]
    assert document(store, "fodinha-lobby").chat == before


def test_abandoned_tables_are_still_swept_and_a_party_that_ended_once_is_kept(store):
    statuses = {name: document(store, name).status for name in TABLES}
    later = max(document(store, name).updated_at for name in TABLES) + timedelta(days=15)
    sweep(store, later)
    left = {name for name, table in TABLES.items() if store.load(f"tables/{table['code']}")}
    assert left == {name for name in TABLES if statuses[name] == "finished"} | {"second-pass"}
    assert ask(store, "second-pass", "record")["moves"]


async def test_a_device_is_still_known_and_finds_its_tables(tmp_path):
    with closing(SqliteStore(sqlite_file(tmp_path))) as store:
        backend = EmbeddedBackend(WatchedStore(store))
        assert await backend.sign_in(STORY["token"]) == STORY["token"]
        mine = await anext(backend.watch_list("tables"))
    assert backend.uid == HOST
    assert {each["code"] for each in mine} == {each["code"] for each in TABLES.values()}
