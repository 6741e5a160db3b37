"""A backup and its restore, on both stores and from one to the other."""

import stat
from datetime import UTC, datetime, timedelta

import pytest
from google.cloud.firestore import GeoPoint

from boteco.core.errors import Unavailable
from boteco.core.formats import FORMAT
from boteco.jobs import sweep
from boteco.storage.documents import UNFINISHED_RESTORE
from boteco.storage.firestore import FirestoreStore
from boteco.storage.sqlite import format_of
from boteco.storage.store import Write
from boteco_admin import backup, progress
from boteco_admin.dumps import entries, firestore, sqlite, writing
from boteco_client.backends.embedded import EmbeddedBackend, WatchedStore
from boteco_client.cli.data_folder import database_in, lock_on
from tests.support.clubs import recount
from tests.support.released import FORMAT_1, FORMAT_2, replay_commands, without_new_fields
from tests.support.tables import context_at, refused

STORES = ["sqlite", "firestore"]
NOTE = Write("notes/one", {"format": FORMAT, "text": "Olá"})


def with_a_club(site):
    """Returns the players, in the middle of the club's second game, and its first."""
    players = site.players().create_club("Ana", "Bia")
    first = players.play("Ana", "Bia")
    players.sit("Bia", "Ana").step()
    return players, first


@pytest.mark.parametrize("kind", STORES)
def test_a_backup_is_of_one_moment_while_a_game_ends(kind, new_site, backup_file, monkeypatch):
    source, target = new_site(kind), new_site(kind)
    players, first = with_a_club(source)
    before = source.documents()

    def play_meanwhile(entries, _label):
        yield next(entries)
        players.finish().sit("Ana", "Bia")
        yield from entries

    monkeypatch.setattr(backup, "track", play_meanwhile)
    monkeypatch.setattr(firestore, "PAGE_SIZE", 3)
    running = players.code
    assert source.json("backup", backup_file)["documents"] == len(before)
    assert players.club.standings["Ana"]["games"] == 2
    target.json("restore", backup_file)
    assert target.documents() == before

    again = target.players(1, like=players)
    again.code = running
    second = again.finish().send("Ana", "record"), ["Bia", "Ana"]
    assert again.club.standings == recount([first, second])


@pytest.mark.slow
def test_each_store_restores_the_others_backup_as_it_would_have_written_it(new_site, backup_file):
    played = {kind: new_site(kind) for kind in STORES}
    for site in played.values():
        players, _ = with_a_club(site)
        players.send_to_club("Ana", "close_season")
        players.send("Ana", "chat", text="2030-01-01T00:00:00Z")
        players.send("Ana", "pause")
        players.send("Bia", "report", reason="spam", name="Ana")
        players.open("Caio", listed=True, title="2030-01-01T00:00:00Z")
    for source, kind in zip(STORES, STORES[::-1], strict=True):
        played[source].json("backup", backup_file)
        target = new_site(kind)
        assert "import-club" in target.json("restore", backup_file)["warning"]
        assert target.documents() == played[kind].documents()


@pytest.mark.slow
def test_any_collection_orphan_and_type_of_firestores_comes_back(new_site, backup_file):
    source, target = new_site("firestore"), new_site("firestore")
    moment = datetime(2030, 1, 1, 1, 2, 3, 456789, tzinfo=UTC)
    values = {"when": [{"a.b": moment}], "sent_at": moment.isoformat(), "raw": b"\xff\0"}
    values |= {"whole": 1.0, "big": 2**62, "none": None, "empty": {}, "line": "a\n\u2028b"}
    source.store.commit([Write("new/missing/deep/missing/deeper/one", values), Write("old/x", {})])
    source.json("backup", backup_file)
    assert "auth:import" in target.json("restore", backup_file)["warning"]
    assert target.documents() == source.documents() and len(target.documents()) == 2

    source.store.commit([Write("shops/one", {"place": GeoPoint(1, 2)})])
    assert "shops/one holds a GeoPoint" in source.error("backup", backup_file)


@pytest.mark.slow
def test_a_backup_that_outlasts_firestores_hour_fails_and_keeps_the_last(
    new_site, backup_file, monkeypatch
):
    (site := new_site("firestore")).store.commit([NOTE])
    site.json("backup", backup_file)
    last = backup_file.read_bytes()
    monkeypatch.setattr(firestore, "READABLE_FOR_SECONDS", -1)
    assert "for an hour" in site.error("backup", backup_file)
    assert [each.read_bytes() for each in backup_file.parent.iterdir()] == [last]


@pytest.mark.parametrize("kind", STORES)
def test_only_replace_overwrites_a_store_that_is_in_use(kind, new_site, backup_file):
    source, target = new_site(), new_site(kind)
    source.store.commit([NOTE])
    source.json("backup", backup_file)
    sweep(context_at(target.store, datetime.now(UTC)))
    target.json("maintenance", "on")
    assert target.documents(), "a new installation's jobs have written"
    target.close()
    target.json("restore", backup_file)

    target.players().open("Caio")
    before = target.documents()
    target.close()
    assert "--replace" in target.error("restore", backup_file)
    assert target.documents() == before
    target.close()
    assert "Restored" in target.run("restore", backup_file, "--replace").stdout
    assert list(target.documents()) == [NOTE.path]


@pytest.mark.slow
def test_an_interrupted_restore_of_a_project_holds_the_jobs_and_is_run_again(
    new_site, backup_file, monkeypatch
):
    source, target, whole = new_site(), new_site("firestore"), new_site("firestore")
    players, _ = with_a_club(source)
    source.json("backup", backup_file)
    whole.json("restore", backup_file)
    commit = FirestoreStore.commit

    def fail_at_the_tables(store, writes):
        if any(each.path.startswith("tables/") for each in writes):
            raise Unavailable("unavailable", "Firestore did not answer.")
        return commit(store, writes)

    with monkeypatch.context() as patch:
        patch.setattr(FirestoreStore, "commit", fail_at_the_tables)
        patch.setattr(writing, "_SECONDS_BETWEEN_TRIES", [0])
        patch.setattr(entries, "_BATCH_DOCUMENTS", 1)
        assert "Run the same command again" in target.error("restore", backup_file)
    partly = target.documents()
    assert UNFINISHED_RESTORE in partly and f"clubs/{players.link}" in partly
    sweep(context_at(target.store, players.now + timedelta(days=30)))
    assert target.documents() == partly
    with refused("maintenance"):
        target.players(1).open("Caio")
    assert "has not finished" in target.error("backup", backup_file)
    target.json("restore", backup_file)
    assert target.documents() == whole.documents()


@pytest.mark.parametrize("kind", STORES)
def test_a_backup_that_was_taken_in_maintenance_says_so(kind, new_site, backup_file):
    source, target = new_site(), new_site(kind)
    source.store.commit([NOTE])
    source.json("maintenance", "on")
    source.json("backup", backup_file)
    assert "Maintenance is on" in target.run("restore", backup_file).stdout
    assert target.json("maintenance", "status")["maintenance"]


def test_an_interrupted_restore_of_a_folder_changes_nothing(new_site, backup_file, monkeypatch):
    source, target = new_site(), new_site()
    with_a_club(source)
    source.json("backup", backup_file)
    target.store.commit([NOTE])
    target.close()

    def interrupt(entries):
        yield [next(entries)]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(sqlite, "batches", interrupt)
        assert target.run("restore", backup_file, "--replace").exit_code
    assert not list(target.folder.glob("*partial*")) and list(target.documents()) == [NOTE.path]
    target.close()
    (target.folder / "boteco.sqlite3.partial").write_text("As a killed restore leaves it")
    target.json("restore", backup_file, "--replace")
    assert target.documents() == source.documents()


def test_a_running_server_can_be_backed_up_and_not_restored(new_site, backup_file):
    (site := new_site()).store.commit([NOTE])
    with lock_on(site.folder):
        site.json("backup", backup_file)
        site.store.commit([Write("notes/two", {})])
        assert "Close it first" in site.error("restore", backup_file, "--replace")
    assert len(site.documents()) == 2


def test_a_damaged_database_and_its_log_are_replaced(new_site, backup_file):
    source, target = new_site(), new_site()
    source.store.commit([NOTE])
    source.json("backup", backup_file)
    source.store.commit([Write("notes/two", {})])
    target.folder.mkdir()
    database_in(target.folder).write_bytes(b"Not a database" * 100)
    assert "damaged" in target.error("backup", backup_file)
    assert "--replace" in target.error("restore", backup_file)
    target.json("restore", backup_file, "--replace")
    database_in(target.folder).unlink()
    log = "boteco.sqlite3-wal"
    (target.folder / log).write_bytes((source.folder / log).read_bytes())
    target.json("restore", backup_file)
    assert list(target.documents()) == [NOTE.path]


async def test_a_browser_is_still_signed_in_and_the_files_are_private(new_site, backup_file):
    source, target = new_site(), new_site()
    ana = EmbeddedBackend(WatchedStore(source.store))
    token = await ana.sign_in(None)
    backup_file.touch(mode=0o644)
    source.json("backup", backup_file)
    assert target.json("restore", backup_file)["warning"] is None
    for file in (backup_file, database_in(target.folder)):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    again = EmbeddedBackend(WatchedStore(target.store))
    assert (await again.sign_in(token), again.uid) == (token, ana.uid)
    assert token not in str(target.documents())


@pytest.mark.parametrize(
    ("release", "kind"),
    [
        (FORMAT_1, "sqlite"),
        (FORMAT_2, "sqlite"),
        pytest.param(FORMAT_2, "firestore", marks=pytest.mark.thorough),
    ],
    ids=["format 1", "format 2", "format 2 on Firestore"],
)
def test_an_earlier_releases_file_stays_as_it_is_and_its_backup_is_upgraded(
    release, kind, new_site, backup_file
):
    source, target = new_site(), new_site(kind)
    source.folder.mkdir()
    file = release.sqlite_file(source.folder)
    written_in = format_of(file)
    source.json("backup", backup_file)
    assert format_of(file) == written_in < FORMAT
    target.json("restore", backup_file)
    assert not any(release.document(target.store, name).needs_upgrade for name in release.tables)
    table = release.tables["fodinha-playing"]
    replay_commands(target.store, table["commands"])
    record = release.send(target.store, "fodinha-playing", "record")
    assert without_new_fields(record, table["record"]) == table["record"] | {"format": FORMAT}


def test_long_work_shows_progress_apart_from_the_json(new_site, backup_file, monkeypatch):
    (source := new_site()).store.commit([NOTE])
    monkeypatch.setattr(progress, "_SECONDS_IN_A_LOG", 0)
    assert "Documents saved: 1\n" in source.run("backup", backup_file).stderr
    done = new_site().run("restore", backup_file, "--json")
    assert "Documents unpacked: 1 of 1\n" in done.stderr and done.stdout.count("\n") == 1
