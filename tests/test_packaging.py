import json
import os
import shutil
import subprocess
import sys
import tomllib
from unittest.mock import patch

import httpx
import pytest
from google.cloud import firestore
from packaging.requirements import Requirement

from boteco.clubs.repository import clubs_naming, games_page
from boteco.moderation.repository import open_reports
from boteco.storage.firestore import FirestoreStore
from boteco.tables.repository import games_played_by, tables_naming
from boteco_client.backends.firebase.backend import FirebaseBackend
from boteco_client.backends.firebase.listener import list_target
from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.backends.protocol import LIST_LIMITS
from boteco_client.server import page_scripts
from tests.support.processes import BOTECO, ROOT, free_port, function_server, install, play_server

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def pins_in(name):
    lines = [line.strip() for line in (ROOT / name).read_text().splitlines()]
    return {Requirement(line) for line in lines if line and not line.startswith("#")}


@pytest.mark.slow
def test_the_wheel_runs_from_any_folder_with_its_assets(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    boteco = install(tmp_path / "venv", "-c", ROOT / "requirements-dev.txt", wheel).with_name(
        "boteco"
    )

    case = ROOT / "tests/cases/fodinha-queen-is-below-jack.json"
    told = subprocess.check_output([boteco, "replay", case], cwd=tmp_path, text=True)
    assert "Bia takes the trick" in told
    [indexes] = tmp_path.glob("venv/lib/*/site-packages/boteco_admin/doctor/firestore.indexes.json")
    assert indexes.read_bytes() == (ROOT / "firestore.indexes.json").read_bytes()
    with play_server(tmp_path, "--data", "data", boteco=boteco) as site:
        for font in ("fonts/barlow-bold.woff2", "assets/fonts/notosansjp/v1/any.woff2"):
            reply = httpx.get(f"{site}/{font}", follow_redirects=True, trust_env=False, timeout=30)
            assert reply.content.startswith(b"wOF2")
        for url, script in page_scripts().items():
            assert httpx.get(site + url, trust_env=False).content == script.read_bytes()
        save = [boteco.with_name("boteco-admin"), "--data", "data", "backup", "saved.gz"]
        assert "Saved data" in subprocess.check_output(save, cwd=tmp_path, text=True)


def test_the_functions_pins_are_in_step_with_the_project():
    def for_this_machine(pins):
        return {
            each.name: each.specifier for each in pins if not each.marker or each.marker.evaluate()
        }

    deployed = for_this_machine(pins_in("functions/requirements.txt"))
    tested = for_this_machine(pins_in("requirements-dev.txt"))
    assert deployed.items() <= tested.items(), "run scripts/pin"
    wanted = for_this_machine(map(Requirement, PROJECT["dependency-groups"]["functions"]))
    for name, versions in wanted.items():
        assert str(deployed[name]).removeprefix("==") in versions, "run scripts/pin"


async def test_the_function_answers_from_a_copy_of_its_folder_alone(emulators, tmp_path):
    ignored = json.loads((ROOT / "firebase.json").read_text())["functions"]["ignore"]
    copy = shutil.copytree(
        ROOT / "functions", tmp_path / "upload", ignore=shutil.ignore_patterns(*ignored)
    )
    runtime = ROOT / "functions/venv/bin/python"
    python = install(tmp_path / "venv", "-r", copy / "requirements.txt", python=runtime)
    ana = FirebaseBackend(EMULATORS)
    await ana.sign_in(None)
    headers = {"Authorization": f"Bearer {await ana.auth.id_token()}"}
    await ana.close()

    async def create():
        with function_server(tmp_path, source=copy, python=python) as (url, _):
            command = {"op": "create", "id": "1", "game": "fodinha", "name": "Ana"}
            async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
                return (await client.post(url, json={"data": command}, headers=headers)).json()

    assert len((await create())["result"]["table"]) == 9
    settings = copy / "settings.toml"
    settings.write_text(settings.read_text().replace("check = false", "check = true"))
    assert (await create())["error"]["status"] == "UNAUTHENTICATED"


@pytest.mark.slow
def test_play_in_a_window_serves_the_viewer_and_ends_when_it_closes(tmp_path):
    """Flet's viewer is a download, so a script that fetches the page stands in for it."""
    viewer = tmp_path / "flet"
    fetch = "import sys, httpx; print(httpx.get(sys.argv[1], trust_env=False, timeout=30).text)"
    viewer.write_text(f"#!{sys.executable}\n{fetch}\n")
    viewer.chmod(0o755)
    command = [BOTECO, "play", "--window", "--data", tmp_path, "--port", str(free_port())]
    env = os.environ | {"FLET_VIEW_PATH": str(tmp_path)}
    shown = subprocess.check_output(command, cwd=tmp_path, env=env, text=True, timeout=60)
    assert "<title>Boteco</title>" in shown


def test_no_index_of_tables_starts_with_a_timestamp():
    """Firestore takes only some 500 writes a second to an index of ever-rising values."""
    config = json.loads((ROOT / "firestore.indexes.json").read_text())
    single = {
        each["fieldPath"]: each["indexes"]
        for each in config["fieldOverrides"]
        if each["collectionGroup"] == "tables"
    }
    assert single["*"] == [] and set(single) == {"*", "members", "status"}
    assert {each["fields"][0]["fieldPath"] for each in config["indexes"]} == {
        "members",
        "filed_under",
    }


def test_every_query_has_its_index(monkeypatch):
    """The emulator enforces none, so the queries are caught as they are built."""

    def needs(query):
        [source], where = query.from_, query.where
        tests = [each.field_filter for each in where.composite_filter.filters or [where]]
        fields = [each.field.field_path for each in (*tests, *query.order_by)]
        return source.collection_id, "COLLECTION" + "_GROUP" * source.all_descendants, fields

    def catch(query, **_):
        queries.append(query._to_protobuf())
        return ()

    lists = (name for name in LIST_LIMITS if name != "listings")
    queries = [list_target(EMULATORS, name, "Ana").query.structured_query for name in lists]
    monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", EMULATORS.firestore_host)
    store = FirestoreStore(firestore.Client(EMULATORS.id))
    with patch.object(firestore.Query, "stream", catch):
        for page in (games_played_by, tables_naming, games_page):
            page(store, "any", "2030")
        clubs_naming(store, "Ana", 1)
        list(open_reports(store))
    indexes = [
        (each["collectionGroup"], each["queryScope"], [it["fieldPath"] for it in each["fields"]])
        for each in json.loads((ROOT / "firestore.indexes.json").read_text())["indexes"]
    ]
    assert len(queries) == 8 and [it for it in map(needs, queries) if it not in indexes] == []
