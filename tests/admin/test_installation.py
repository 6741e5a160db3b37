"""Naming an installation, and what is said when it cannot be reached."""

import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import typer

from boteco.storage.sqlite import format_of
from boteco_admin.cli import app
from boteco_client.cli.data_folder import lock_on
from tests.support.admin import admin_error, run_admin
from tests.support.released import FORMAT_2
from tooling import sources


@pytest.mark.parametrize("command", typer.main.get_command(app).commands)
def test_a_commands_help_needs_no_installation(command):
    done = run_admin(command, "--help")
    assert done.exit_code == 0 and "Usage" in done.stdout


def test_a_missing_or_wrong_installation_is_explained(tmp_path, backup_file):
    for options, expected in (
        ((), "Give one of"),
        (("--data", tmp_path, "--project", "demo-bar"), "Give one of"),
        (("--data", tmp_path), "has no boteco.sqlite3"),
        (("--data", __file__), "takes the folder"),
        (("--project", "My Bar"), "is not a project's ID"),
    ):
        assert expected in admin_error(*options, "backup", backup_file)
    assert not list(tmp_path.iterdir())


def test_missing_credentials_are_explained(backup_file, monkeypatch):
    monkeypatch.delenv("FIRESTORE_EMULATOR_HOST", raising=False)
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(backup_file.with_name("none.json")))
    assert "gcloud auth" in admin_error("--project", "demo-bar", "backup", backup_file)


def test_an_emulator_that_is_not_running_is_explained(backup_file, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", f"127.0.0.1:{unanswered.getsockname()[1]}")
        assert "No emulator answers" in admin_error("--project", "demo-bar", "backup", backup_file)


@pytest.mark.parametrize(
    ("status", "expected"),
    [("PERMISSION_DENIED", "no such project"), ("NOT_FOUND", "no default Firestore database")],
)
def test_googles_refusal_of_a_project_is_explained(status, expected, backup_file, monkeypatch):
    """The emulator takes any project, so a server that only refuses stands in for Google."""
    refuse = grpc.unary_stream_rpc_method_handler(
        lambda _, call: call.abort(grpc.StatusCode[status], "Google's words")
    )
    service = "google.firestore.v1.Firestore"
    handlers = [grpc.method_handlers_generic_handler(service, {"BatchGetDocuments": refuse})]
    server = grpc.server(ThreadPoolExecutor(1), handlers)
    port = server.add_insecure_port("127.0.0.1:0")
    monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", f"127.0.0.1:{port}")
    server.start()
    try:
        said = admin_error("--project", "demo-bar", "backup", backup_file)
    finally:
        server.stop(None)
    assert expected in said and "Google's words" in said


def test_a_file_is_not_upgraded_under_an_earlier_release_that_is_running(tmp_path, backup_file):
    file, options = FORMAT_2.sqlite_file(tmp_path), ("--data", tmp_path)
    with lock_on(tmp_path):
        assert run_admin(*options, "backup", backup_file).exit_code == 0
        said = admin_error(*options, "maintenance", "on")
    assert "earlier release" in said and format_of(file) == 2


@pytest.mark.parametrize("without", [sources.ONLY_IN_APPS, sources.ONLY_IN_BROWSERS])
def test_neither_the_site_nor_the_apps_ship_the_maintainers_code(without, tmp_path):
    sources.copy_client(tmp_path, without=without)
    shipped = {file: file.read_text() for file in tmp_path.rglob("*.py")}
    assert tmp_path / "boteco" / "service.py" in shipped
    assert not [file for file, code in shipped.items() if "boteco_admin" in f"{file} {code}"]
    assert not list(tmp_path.rglob("firestore.py"))
