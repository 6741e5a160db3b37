"""A failure is refused clearly, and logged with its cause and no card."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from boteco.games.records import parse_record
from boteco.games.roti.deck import read_deck
from boteco.jobs import sweep
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore
from boteco.storage.store import Write
from tests.support.tables import TableFixture, context_at, refused

CREATE = {"op": "create", "game": "fodinha", "name": "Ana"}


def errors(caplog):
    return [json.loads(each.message) for each in caplog.records if each.levelname == "ERROR"]


def nested(depth):
    value = 1
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    "odd", ["\ud83c", nested(986), nested(100_000)], ids=["surrogate", "deep", "deeper"]
)
def test_broken_text_and_deep_nesting_are_refused(odd):
    deck = {"cards": [{"content": "a", "count": odd}]}
    with refused("bad_command"):
        TableFixture().send("Ana", "create", game="roti", name="Ana", options={"deck": deck})
    record = {"game": "roti", "players": ["Ana", "Bia"], "moves": []}
    for change in ({"players": ["Ana", odd]}, {"options": {"deck": deck}}, {"moves": [odd]}):
        with refused("bad_record"):
            parse_record(record | change)


def test_a_deck_file_whose_count_is_deeply_nested_is_refused():
    for count in (b"[" * depth + b"]" * depth for depth in range(800, 1001)):
        with refused("bad_deck"):
            read_deck(b'{"cards": [{"content": "a", "count": %s}]}' % count)


def corrupt_state(fixture):
    """Makes the secret document fail with a message that quotes a hand."""
    path = f"tables/{fixture.code}/secret/state"
    secret = fixture.store.load(path).data
    text = secret["json"].replace('"hands":[["', '"hands":[["Kd Kd')
    fixture.store.commit([Write(path, secret | {"json": text})])


def test_an_unexpected_exception_is_logged_with_its_stack_and_no_card(caplog):
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    fixture.step()
    corrupt_state(fixture)
    with refused("internal"):
        fixture.send("Ana", "events")
    [entry] = errors(caplog)
    assert "load_state" in entry["stack_trace"] and entry["stack_trace"].endswith("ValidationError")
    assert "Kd" not in caplog.text


def test_the_sweep_goes_on_past_a_table_that_it_cannot_read(caplog):
    fixture = TableFixture().open("Ana", "Bia", seats=2)
    fixture.step()
    corrupt_state(fixture)
    for _ in range(4):
        fixture.open("Ana", "Bia", seats=2)
    assert sweep(context_at(fixture.store, fixture.now + timedelta(days=15))) == 4
    assert {each["message"] for each in errors(caplog)} == {"sweep failed", "upgrade failed"}


def test_a_full_disk_is_named_and_loses_nothing(tmp_path, caplog):
    with closing(SqliteStore(tmp_path / "file")) as store:
        service = TableService(store)
        code = service.handle("Ana", CREATE | {"id": "first"})["table"]
        store._db.execute("PRAGMA max_page_count = 1")
        with refused("storage_full"):
            for number in range(40):
                service.handle("Ana", CREATE | {"id": f"{number}"})
        assert "SQLITE_FULL" in errors(caplog)[0]["cause"]
        store._db.execute("PRAGMA max_page_count = 10000")
        assert service.handle("Bia", {"op": "join", "id": "1", "table": code, "name": "Bia"})


def test_a_corrupt_page_is_named_and_the_sweep_survives_it(tmp_path, caplog):
    file = tmp_path / "file"
    with closing(SqliteStore(file)) as store:
        service = TableService(store)
        code = service.handle("Ana", CREATE | {"id": "first"})["table"]
    with closing(sqlite3.connect(file)) as db, file.open("r+b") as raw:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'documents'")
        raw.seek((page - 1) * db.execute("PRAGMA page_size").fetchone()[0])
        raw.write(b"\xff" * 64)
    with closing(SqliteStore(file)) as store:
        with refused("storage_damaged"):
            TableService(store).handle("Ana", {"op": "peek", "id": "1", "table": code})
        assert "SQLITE_CORRUPT" in errors(caplog)[0]["cause"]
        assert sweep(context_at(store, service.clock() + timedelta(days=15))) == 0


@pytest.mark.parametrize("missing", [1, 2000, 4096, 3 * 4096 + 7])
def test_a_file_that_was_cut_short_is_refused_at_the_start_and_left_as_it_is(tmp_path, missing):
    file = tmp_path / "file"
    with closing(SqliteStore(file)) as store:
        for number in range(20):
            TableService(store).handle("Ana", CREATE | {"id": f"{number}"})
    file.write_bytes(cut := file.read_bytes()[:-missing])
    with refused("storage_damaged"):
        SqliteStore(file)
    assert file.read_bytes() == cut
