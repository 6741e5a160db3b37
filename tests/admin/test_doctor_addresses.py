"""Where `doctor` would look. A real project's addresses are only compared, and never asked."""

import httpx
import pytest
import typer
from google.auth.exceptions import DefaultCredentialsError

from boteco_admin.doctor import operator
from boteco_admin.doctor.addresses import locate_project, rest_urls
from boteco_admin.doctor.checkup import NotChecked
from boteco_admin.doctor.site import check_site
from boteco_admin.doctor.visit import Visit
from tests.support.admin import admin_error

FIRESTORE, AUTH = "FIRESTORE_EMULATOR_HOST", "FIREBASE_AUTH_EMULATOR_HOST"


@pytest.fixture(autouse=True)
def no_emulator_variables(monkeypatch):
    for name in (FIRESTORE, AUTH):
        monkeypatch.delenv(name, raising=False)


def urls_of(project):
    own = project.site, project.accounts_url, project.token_url, project.command_url
    return [*own, *rest_urls(project)]


def test_a_real_project_is_where_its_site_says():
    files = {
        "https://bar.web.app/settings.json": {"region": "europe-west1"},
        "https://bar.web.app/__/firebase/init.json": {"projectId": "bar", "apiKey": "key"},
    }
    in_process = httpx.MockTransport(lambda it: httpx.Response(200, json=files[str(it.url)]))
    visit = Visit(locate_project("bar", None), httpx.Client(transport=in_process))
    check_site(visit)
    assert visit.project.api_key == "key"
    assert urls_of(visit.project) == [
        "https://bar.web.app",
        "https://identitytoolkit.googleapis.com/v1/accounts",
        "https://securetoken.googleapis.com/v1/token",
        "https://europe-west1-bar.cloudfunctions.net/command",
        "https://firestore.googleapis.com:443/v1/projects/bar/databases/(default)",
        "https://identitytoolkit.googleapis.com/v2/projects/bar/config",
        "https://content-firebaseappcheck.googleapis.com/v1/projects/bar/apps",
    ]


def test_with_the_emulators_variable_every_address_is_on_loopback(monkeypatch):
    monkeypatch.setenv(FIRESTORE, "127.0.0.1:8080")
    project = locate_project("bar", None).in_region("europe-west1")
    assert {httpx.URL(url).host for url in urls_of(project)} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("variable", "name", "site", "words"),
    [
        (None, "demo-bar", None, f"set {FIRESTORE}"),
        (AUTH, "bar", None, f"set {FIRESTORE}"),
        (FIRESTORE, "bar", "https://cards.example", "must be on this machine"),
        (None, "example.com:bar", None, "cannot host"),
    ],
)
def test_it_never_mixes_the_emulators_with_a_real_project(
    monkeypatch, capsys, variable, name, site, words
):
    if variable:
        monkeypatch.setenv(variable, "127.0.0.1:1")
    with pytest.raises(typer.Exit):
        locate_project(name, site)
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("site", ["cards.example", "http://127.0.0.1/t/CODE", "http://"])
def test_a_site_must_be_an_origin(tmp_path, site):
    assert "not a site's address" in admin_error("--data", tmp_path, "doctor", "--site", site)


def test_with_no_credentials_the_operators_checks_are_skipped(monkeypatch):
    def no_credentials(_scopes):
        raise DefaultCredentialsError

    monkeypatch.setattr("google.auth.default", no_credentials)
    with pytest.raises(NotChecked) as skipped:
        operator.check_edition(Visit(locate_project("bar", None), http=None))
    assert "application-default login" in skipped.value.cure
