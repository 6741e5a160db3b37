"""The tables that each release stored still work, on SQLite and Firestore."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import pytest

from boteco.core.commands import digest
from boteco.core.errors import Unavailable
from boteco.core.formats import FORMAT
from boteco.games.records import parse_record, replay, result_of
from boteco.jobs import sweep, tidy
from boteco.storage.sqlite import SqliteStore
from boteco.storage.sqlite_file import COPY_KEPT_FOR
from boteco.storage.store import Write
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from tests.support.released import FORMAT_2, ask, replay_commands, without_new_fields
from tests.support.stores import everything, paths_with
from tests.support.tables import context_at, load_table

CARD_GAMES = ("fodinha", "mentiroso", "onze")


def all_pages(store, uid, op, key):
    items, before = [], None
    while True:
        try:
            page = ask(store, uid, op, before=before)
        except Unavailable:
            continue
        items += page[key]
        if not (before := page["next"]):
            return items


@pytest.mark.parametrize(
    "store", ["sqlite", pytest.param("firestore", marks=pytest.mark.thorough)], indirect=True
)
def test_every_table_plays_to_its_end_and_gives_the_record_that_the_release_gave(store, release):
    for name, table in release.tables.items():
        replay_commands(store, table["commands"])
        record = release.send(store, name, "record")
        expected = table["record"] | {"format": FORMAT}
        assert without_new_fields(record, expected) == expected, name
        frames = list(replay(parse_record(record)))
        replayed = [frame.event.type for frame in frames[1:]]
        events = release.send(store, name, "events")["events"]
        assert [event["type"] for event in events] == replayed[-1000:], name
        if table["commands"]:
            assert release.document(store, name).result == result_of(frames), name


def test_commands_that_the_release_answered_are_not_applied_again(store, release):
    uid, command, when = release.story["first_sent"]
    code = release.tables["fodinha-lobby"]["code"]
    again = {"op": "chat", "id": command["id"], "table": code, "text": "Twice"}
    assert (
        replay_commands(store, [(uid, command, when), (uid, again, when)]) == [{"table": code}] * 2
    )
    assert "Twice" not in str(release.document(store, "fodinha-lobby").chat)


def test_the_jobs_upgrade_every_table_and_change_nothing_that_it_showed(store, release):
    paths = {name: f"tables/{table['code']}" for name, table in release.tables.items()}
    before = {name: store.load(path).data for name, path in paths.items()}
    assert release.document(store, "fodinha-lobby").needs_upgrade
    tidy(context_at(store, release.document(store, "fodinha-lobby").updated_at))
    for name, path in paths.items():
        now = store.load(path).data
        before[name].pop("interim_receipts", None)
        now["members"] = [uid for uid in now["members"] if uid != "duda2"]  # The upgrade adds them.
        assert without_new_fields(now, before[name]) == before[name] | {"format": FORMAT}, name
        table = release.document(store, name)
        assert not table.needs_upgrade and table.owner in table.members
    for game in CARD_GAMES:
        record = release.tables[f"{game}-finished"]["record"]
        result = result_of(list(replay(parse_record(record))))
        assert release.document(store, f"{game}-finished").result == result


@pytest.mark.parametrize("release", [FORMAT_2], ids=["format 2"], indirect=True)
def test_a_wave_that_only_the_members_document_held_still_counts(store, release):
    path = f"tables/{release.tables['claim-window']['code']}"
    shown = store.load(path).data
    uid = shown["seats"][0]["uid"]
    shown["version"] += 1
    shown["window"]["waiting"] = [2]
    shown["interim_receipts"] = [{"uid": uid, "digest": digest("the wave")}]
    store.commit([Write(path, shown)])
    table = load_table(store, shown["code"])
    assert (table.version, table.window.waiting) == (shown["version"], (2,))
    assert table.earlier_answer(uid, "the wave") == {}


def test_finished_games_are_in_history_and_count_once(store, release):
    tables = [release.document(store, name) for name in release.tables]
    for _ in range(2):
        tidy(context_at(store, tables[0].updated_at))
        games = all_pages(store, release.host, "history", "games")
        finished = {table.code for table in tables if table.status == "finished"}
        assert finished <= {game["table"] for game in games}
        totals = ask(store, release.host, "history")["totals"].values()
        counted = [each for each in games if each["game"] in CARD_GAMES]
        assert sum(each["games"] for each in totals) == len(counted) > 2


def test_my_data_is_complete_before_the_jobs_have_run(store, release):
    listed = {each["table"] for each in all_pages(store, "bia", "my_data", "tables")}
    assert len(listed) >= 19


@pytest.mark.parametrize(("uid", "name"), [("bia", "Bia"), ("eva", "Eva")])
def test_an_account_can_be_deleted_before_the_jobs_have_run(store, release, uid, name):
    while not ask(store, uid, "delete_account")["done"]:
        pass
    left = paths_with(store, name, f'"{uid}"', f'"{uid}\\"', f"/{uid}", f":{uid}")
    assert left == [f"deletions/{uid}"]
    assert release.send(store, "onze-finished", "record")["moves"]


def test_abandoned_tables_are_still_swept_and_a_party_that_ended_once_is_kept(store, release):
    tables = {name: release.document(store, name) for name in release.tables}
    sweep(context_at(store, max(each.updated_at for each in tables.values()) + timedelta(days=15)))
    for name, table in tables.items():
        is_kept = table.status == "finished" or name == "second-pass"
        assert bool(store.load(f"tables/{table.code}")) == is_kept, name
    swept = [table.code for table in tables.values() if not store.load(f"tables/{table.code}")]
    left = [path for path in everything(store) if path.split("/")[1] in swept]
    assert not left + [path for path in paths_with(store, *swept) if path.startswith("receipts/")]
    assert release.send(store, "second-pass", "record")["moves"]


async def test_a_device_is_still_known_and_finds_its_tables(release, tmp_path):
    with closing(SqliteStore(release.sqlite_file(tmp_path))) as store:
        backend = EmbeddedBackend(WatchedStore(store))
        assert await backend.sign_in(release.story["token"]) == release.story["token"]
        mine = await anext(backend.watch_list("tables"))
    assert backend.uid == release.host
    assert {each["code"] for each in mine} >= {each["code"] for each in release.tables.values()}


def test_a_database_is_backed_up_before_its_upgrade_and_the_backup_expires(release, tmp_path):
    file, copy = release.sqlite_file(tmp_path), tmp_path / f"boteco.sqlite3.format-{release.number}"
    with closing(sqlite3.connect(file)) as db:
        written = list(db.iterdump())
    with closing(SqliteStore(file)) as store:
        tidy(context_at(store, release.document(store, "fodinha-lobby").updated_at))
    with closing(sqlite3.connect(copy)) as db:
        assert list(db.iterdump()) == written
        assert db.execute("PRAGMA user_version").fetchone() == (release.number,)
    assert copy.stat().st_mode & 0o077 == 0
    os.utime(copy, (0, time.time() - COPY_KEPT_FOR.total_seconds() - 1))
    SqliteStore(file).close()
    assert not copy.exists()
