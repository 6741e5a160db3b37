"""What a deploy to a real project would ship. Nothing here reaches one."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from boteco.push.settings import CONTACT, KEY, sender_from_environment
from tests.support.command import invoke
from tests.support.processes import ROOT
from tooling.predeploy import find_mistakes

DESCRIBE = """
import json, main
endpoints = {name: getattr(it, "__firebase_endpoint__", None) for name, it in vars(main).items()}
print(json.dumps({name: vars(it) for name, it in endpoints.items() if it}, default=str))
"""


@pytest.fixture
def functions(tmp_path):
    for name in ("main.py", "settings.toml", ".env"):
        shutil.copy(ROOT / "functions" / name, tmp_path)
    return tmp_path


def edit_settings(functions, old, new):
    settings = functions / "settings.toml"
    settings.write_text(settings.read_text().replace(old, new))


def endpoints(functions, **variables):
    command = [sys.executable, "-c", DESCRIBE]
    return json.loads(subprocess.check_output(command, cwd=functions, env=os.environ | variables))


@pytest.mark.slow
def test_a_real_project_is_deployed_with_the_settings_in_the_file(functions):
    edit_settings(functions, '"us-central1"', '"europe-west1"')
    command = endpoints(functions, GCLOUD_PROJECT="a-bar")["command"]
    threads = int((functions / ".env").read_text().partition("THREADS=")[2])
    shipped = [command[name] for name in ("region", "cpu", "concurrency", "maxInstances")]
    assert shipped == [["europe-west1"], 1, threads, 10]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("project", "contact", "readers"),
    [
        ("a-bar", "ana@example.com", {"command", "reminders"}),
        ("a-bar", "", set()),
        ("demo-boteco", "ana@example.com", set()),
    ],
)
def test_only_the_functions_that_send_notices_get_the_secret(functions, project, contact, readers):
    shipped = endpoints(functions, GCLOUD_PROJECT=project, **{CONTACT: contact})
    secrets = {name: it["secretEnvironmentVariables"] for name, it in shipped.items()}
    assert {name: it for name, it in secrets.items() if it} == {
        name: [{"key": KEY}] for name in readers
    }


def test_a_key_that_was_piped_into_the_secret_works():
    settings = {KEY: invoke("push-key").stdout, CONTACT: "ana@example.com"}
    assert len(sender_from_environment(settings).public_key) == 87


def test_a_key_in_a_plain_variable_stops_the_deploy_and_is_not_shown(functions):
    (functions / ".env.a-bar").write_text(f"{CONTACT}=ana@example.com\n")
    (functions / ".env.local").write_text(f"{KEY}=for-the-emulators\n")
    assert list(find_mistakes(functions, "a-bar")) == []
    (functions / ".env.a-bar").write_text(f"{CONTACT}=ana@example.com\n{KEY}=hidden\n")
    [mistake] = find_mistakes(functions, "a-bar")
    assert f"functions:secrets:set {KEY} --project a-bar" in mistake and "hidden" not in mistake


def test_app_check_cannot_be_enforced_before_the_site_has_a_key(functions):
    edit_settings(functions, "enforce_app_check = false", "enforce_app_check = true")
    [mistake] = find_mistakes(functions, "a-bar")
    assert "recaptcha_site_key" in mistake
    edit_settings(functions, 'recaptcha_site_key = ""', 'recaptcha_site_key = "key"')
    assert list(find_mistakes(functions, "a-bar")) == []
