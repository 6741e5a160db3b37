"""`doctor` on a `boteco play` folder."""

import json
import shutil
import socket
import sqlite3
from contextlib import closing

import pytest

from boteco.core.formats import FORMAT
from boteco.push.settings import CONTACT, KEY
from boteco.push.webpush import new_key
from boteco.service import TableService
from boteco.storage.sqlite import SqliteStore, format_of, read_all
from boteco_client.cli.data_folder import database_in
from tests.support.admin import admin_error, run_admin
from tests.support.processes import play_server


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv(KEY, new_key())
    monkeypatch.setenv(CONTACT, "ana@example.com")
    with closing(SqliteStore(database_in(tmp_path))) as store:
        TableService(store).handle(
            "Ana", {"op": "create", "id": "1", "game": "onze", "name": "Ana"}
        )
    return database_in(tmp_path)


def troubles(file, *options):
    """Returns the status, detail and cure of each check that warned or failed."""
    done = run_admin("--data", file.parent, "doctor", "--json", *options)
    checks = json.loads(done.stdout)["checks"]
    assert done.exit_code == any(each["status"] == "failed" for each in checks)
    return {
        each["check"]: f"{each['status']}: {each['detail']} {each['cure']}"
        for each in checks
        if each["status"] in ("warning", "failed")
    }


def set_format(file, number):
    with closing(sqlite3.connect(file)) as db:
        db.execute(f"PRAGMA user_version = {number}")


def test_a_sound_folder_passes_and_keeps_only_its_own_tables(file):
    def tables():
        return {path: data for path, data in read_all(file) if path.startswith("tables/")}

    before = tables()
    done = run_admin("--data", file.parent, "doctor")
    assert done.exit_code == 0 and "Two players finished a game" in done.stdout
    assert done.stdout.endswith(": 7 ok, 1 skipped.\n")
    assert tables() == before


def test_a_folder_with_no_database_is_refused(tmp_path):
    assert "has no boteco.sqlite3" in admin_error("--data", tmp_path, "doctor")


@pytest.mark.parametrize(
    ("damage", "check", "words"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "database", "restore"),
        (
            lambda file: file.write_bytes(file.read_bytes()[:-4096] + b"?" * 4096),
            "database",
            "restore",
        ),
        (lambda file: set_format(file, FORMAT + 1), "database", "newer release"),
        (lambda file: file.chmod(0o644), "permissions", "chmod 600"),
        (lambda file: file.with_name("settings.toml").write_text("regio = 1"), "settings", "regio"),
    ],
    ids=["cut", "overwritten", "newer", "readable", "misspelt setting"],
)
def test_each_fault_is_found_by_one_check(file, damage, check, words):
    damage(file)
    [(name, said)] = troubles(file).items()
    assert name == check and said.startswith("failed") and words in said


def test_an_older_file_is_left_for_its_own_release_to_open(file):
    set_format(file, FORMAT - 1)
    assert troubles(file)["database"].startswith("warning") and format_of(file) == FORMAT - 1


def test_a_disk_that_is_nearly_full_is_a_warning(file, monkeypatch):
    nearly_full = shutil.disk_usage(file)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert troubles(file)["disk"].startswith("warning: 1 MB")


@pytest.mark.parametrize(("key", "status"), [("", "warning"), ("not a key", "failed")])
def test_a_missing_or_bad_push_key(file, monkeypatch, key, status):
    monkeypatch.setenv(KEY, key)
    said = troubles(file)["notices"]
    assert said.startswith(status) and "boteco push-key" in said


def test_a_server_that_is_not_running(file):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        site = f"http://127.0.0.1:{unused.getsockname()[1]}"
        assert "Start `boteco play`" in troubles(file, "--site", site)["site"]


@pytest.mark.slow
def test_a_running_server_passes(file):
    with play_server(file.parent, "--data", file.parent) as site:
        assert troubles(file, "--site", site) == {}
