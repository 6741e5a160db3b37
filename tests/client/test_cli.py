import json
import socket

import httpx
import pytest

from boteco_client.backends.firebase.project import from_web_config
from boteco_client.cli import network
from tests.support.command import invoke
from tests.support.processes import ROOT, boteco, play_server

DRAW = ROOT / "tests/cases/fodinha-all-out-together-is-a-draw.json"
ILLEGAL = ROOT / "tests/cases/fodinha-dealer-must-miss.json"


def test_replay_prints_a_line_a_file_and_fails_if_any_does():
    done = boteco("replay", "--json", ILLEGAL, "missing.json", DRAW)
    illegal, missing, draw = map(json.loads, done.stdout.splitlines())
    assert illegal == {"error": {"move": 2, "code": "dealer_must_miss"}}
    assert missing == {"error": {"move": None, "code": "bad_record"}}
    assert (draw["public"]["lives"], done.returncode) == ([0, 0], 1)
    assert draw["result"]["places"] == [1, 1]


def test_replay_tells_the_game_and_keeps_names_as_text(tmp_path):
    file = tmp_path / "game.json"
    record = json.loads(DRAW.read_text()) | {"players": ["\x1b[2J[red]", "李"]}
    file.write_text(json.dumps(record), encoding="utf-16")
    done = boteco("replay", file)
    assert "\\x1b[2J[red] plays the king of diamonds.\n  李 plays" in done.stdout
    assert "1. 李: rounds 1, bids 1, exact bids 0" in done.stdout
    assert (done.stdout.splitlines()[-1].strip(), done.returncode) == ("A draw: nobody wins.", 0)


def test_replay_says_who_came_late_and_that_the_game_ended_early():
    case = ROOT / "tests/cases/fodinha-latecomer-shares-a-place-with-who-goes-out-with-them.json"
    told = invoke("replay", case).stdout
    assert "Duda comes late and is dealt in." in told and "no more rounds will be dealt" in told
    assert "3. Duda: came late, rounds 1," in told and "The game ended early" in told


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 99}, "update Boteco"),
        ({"players": ["Ana"]}, "2 to 8 players"),
        ({"first": 2}, "first"),
        ({"players": ["Ana", "\ud83c"]}, "players: broken text"),
        ({"shuffles": [["Kd", "Kd"]]}, "the pack lacks: Kd"),
        ({"moves": [{"seat": -1, "type": "deal"}]}, "move 0"),
        ({"moves": [7]}, "move 0"),
    ],
)
def test_replay_says_what_is_wrong_with_a_record(tmp_path, change, cause):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(json.loads(DRAW.read_text()) | change))
    done = invoke("replay", file)
    assert (cause in done.stderr, done.exit_code) == (True, 1)


def test_play_explains_a_busy_port_and_a_damaged_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "--port" in boteco("play", "--no-browser", "--data", tmp_path, "--port", port).stderr
    (tmp_path / "boteco.sqlite3").write_text("a shopping list")
    assert "Cannot open" in boteco("--no-browser", "--data", tmp_path, "--port", "0").stderr
    assert (tmp_path / "boteco.sqlite3").read_text() == "a shopping list"


@pytest.mark.parametrize("text", ["max_instances = 'ten'", "max_instancez = 1", "max_instances ="])
def test_play_explains_a_mistake_in_the_settings_of_its_data_folder(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    done = invoke("play", "--no-browser", "--data", tmp_path, "--port", "0")
    assert (f"{tmp_path / 'settings.toml'}: " in done.stderr, done.exit_code) == (True, 1)


def test_a_data_folder_takes_one_server_which_serves_no_api_documentation(tmp_path):
    with play_server(tmp_path, "--data", tmp_path) as site:
        second = boteco("--no-browser", "--data", tmp_path, "--port", "0")
        assert ("already open" in second.stderr, second.returncode) == (True, 1)
        for path in ("docs", "redoc", "openapi.json"):
            page = httpx.get(f"{site}/{path}", trust_env=False).text.lower()
            assert "openapi" not in page and "swagger" not in page


@pytest.mark.parametrize(
    "text",
    [
        '{"apiKey": "k-1", "projectId": "bar-7", "appId": "1:2:web:3"}',
        "const firebaseConfig = {\n  apiKey: 'k-1',\n  projectId: \"bar-7\",\n};",
    ],
)
def test_a_web_config_is_read_as_json_or_as_the_console_shows_it(text):
    project = from_web_config(text)
    assert project.api_key == "k-1"
    assert project.command_url == "https://us-central1-bar-7.cloudfunctions.net/command"


def test_a_service_accounts_key_is_not_taken_as_a_config():
    with pytest.raises(ValueError, match="service account"):
        from_web_config('{"project_id": "bar-7", "private_key": "..."}')


def test_the_lan_invitation_leads_with_the_home_network_and_a_qr_code(capsys):
    hosts = network.sort_by_likelihood(["127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.9"])
    network.print_invitation([f"http://{host}:8550" for host in hosts])
    first, *code, last = capsys.readouterr().out.splitlines()
    assert first.endswith("http://192.168.1.9:8550")
    assert last.endswith("try http://172.17.0.1:8550")
    assert len(code) > 10 and set("".join(code)) == set("█▀▄ ")
