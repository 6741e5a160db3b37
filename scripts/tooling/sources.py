"""The files that make up the client, wherever it is shipped."""

import shutil
import tomllib
from pathlib import Path
from typing import Any

from tooling.shell import ROOT

MAIN = ROOT / "client" / "main.py"
ASSETS = ROOT / "client" / "boteco_client" / "assets"
_SERVER_SIDE = ("assets", "cli", "server", "firestore.py", "webpush.py", "__pycache__")
ONLY_IN_BROWSERS = ("browser.py", "on_device.py")
ONLY_IN_APPS = ("firebase", "embedded.py", "sqlite*.py", "native_sounds.py")


def copy_client(folder: Path, *, without: tuple[str, ...]) -> None:
    for package in (ROOT / "client" / "boteco_client", ROOT / "functions" / "boteco"):
        ignore = shutil.ignore_patterns(*_SERVER_SIDE, *without)
        shutil.copytree(package, folder / package.name, ignore=ignore)
    shutil.copyfile(MAIN, folder / "main.py")


def read_settings() -> dict[str, Any]:
    return tomllib.loads((ROOT / "functions" / "settings.toml").read_text(encoding="utf-8-sig"))
