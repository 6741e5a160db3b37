"""What `flet build` would pack, run without Flutter: its files, and its dependencies alone."""

import json
import os
import shutil
import subprocess
import tomllib

from packaging.requirements import Requirement

from boteco_client.server import page_scripts, page_strings
from boteco_client.ui.widgets.theme import FAMILIES
from tests.support.browser import repeat_until
from tests.support.browser_actions import open_table, play_fodinha_turn
from tests.support.processes import ROOT, free_port, install, run_server
from tooling.build_app import stage

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
# The binary packages that Flet's documentation lists for Android and iOS, at the oldest listed.
FOR_PHONES = {
    "cffi": "1.17.1",
    "cryptography": "43.0.1",
    "grpcio": "1.67.1",
    "msgpack": "1.1.0",
    "protobuf": "5.28.3",
    "pydantic-core": "2.23.3",
}
IMPORT_EVERYTHING = """
import importlib, pkgutil, boteco_client, main
for module in pkgutil.walk_packages(boteco_client.__path__, "boteco_client."):
    importlib.import_module(module.name)
"""


def test_the_app_plays_by_touch_from_its_own_files_and_dependencies(emulators, new_user, tmp_path):
    app, config, pins = tmp_path / "app", tmp_path / "config.json", tmp_path / "phones.txt"
    config.write_text('{"apiKey": "demo", "projectId": "demo-boteco"}')
    stage(config, app)
    assert (app / "assets" / "icon.png").exists()
    for family in FAMILIES:
        assert (app / "assets" / "fonts" / f"{family}.ttf").read_bytes()[:4] == b"\0\1\0\0"
    pins.write_text("\n".join(f"{name}=={version}" for name, version in FOR_PHONES.items()))
    wanted = map(Requirement, PROJECT["project"]["dependencies"])
    packed = [
        str(r) for r in wanted if not r.marker or r.marker.evaluate({"platform_system": "iOS"})
    ]
    python = install(tmp_path / "venv", "-c", pins, *packed)

    [site] = (tmp_path / "venv").glob("lib/*/site-packages")
    binary = {file.relative_to(site).parts[0].partition(".")[0] for file in site.rglob("*.so")}
    # charset-normalizer and its helper have a pure Python wheel too.
    native = {name for name in binary if "charset" not in name and "mypyc" not in name}
    assert native == {"_cffi_backend", "cryptography", "grpc", "msgpack", "google", "pydantic_core"}
    subprocess.run([python, "-c", IMPORT_EVERYTHING], cwd=app, check=True)

    # Flet's web renderer and the page of `boteco play` stand in for the Flutter shell.
    for url, script in page_scripts().items():
        copy = app / "assets" / url.lstrip("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(script, copy)
    (app / "assets" / "strings.json").write_text(json.dumps(page_strings()))
    install(tmp_path / "venv", "-c", pins, "flet-web==1.0.5")
    port, log = free_port(), tmp_path / "app.log"
    shell = {
        "FLET_FORCE_WEB_SERVER": "true",
        "FLET_SERVER_IP": "127.0.0.1",
        "FLET_WEB_NO_CDN": "true",
    }
    shell |= {
        "FLET_SERVER_PORT": str(port),
        "FLET_DISPLAY_URL_PREFIX": "Open at",
        "PYTHONUNBUFFERED": "1",
    }
    with run_server([python, "main.py"], log, "Open at", cwd=app, env=os.environ | shell):
        ana = new_user(f"http://127.0.0.1:{port}", is_mobile=True, has_touch=True)
        ana.type("Your name", "Ana")
        ana.press("Fodinha: Against bots")
        repeat_until(lambda: ana.has_text("You play the"), lambda: play_fodinha_turn(ana))
        assert "/here/" in ana.page.url and (app / "boteco.sqlite3").exists()
        ana.press("Home")
        open_table(ana, "Ana")
        # Before it is stopped, when the stand-in shell may complain of the cut socket.
        assert "Traceback" not in log.read_text()
