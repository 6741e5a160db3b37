"""The files that make up the client, wherever it is shipped."""

import shutil
import tomllib
from pathlib import Path
from typing import Any

from tooling.shell import ROOT

MAIN = ROOT / "client" / "main.py"
ASSETS = ROOT / "client" / "boteco_client" / "assets"
_SERVER_SIDE = (
    "assets",
    "cli",
    "server.py",
    "embedded.py",
    "stores",
    "service.py",
    "sweep.py",
    "__pycache__",
)


def copy_client(folder: Path, main: Path = MAIN) -> None:
    for package in (ROOT / "client" / "boteco_client", ROOT / "functions" / "boteco"):
        shutil.copytree(
            package, folder / package.name, ignore=shutil.ignore_patterns(*_SERVER_SIDE)
        )
    shutil.copyfile(main, folder / "main.py")


def settings() -> dict[str, Any]:
    return tomllib.loads((ROOT / "functions" / "settings.toml").read_text(encoding="utf-8"))
