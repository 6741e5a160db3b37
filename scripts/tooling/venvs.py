"""The Python environments: one to play, one to develop, and the one that the Firebase CLI wants."""

import os
import sys
from pathlib import Path

from tooling.shell import ROOT, Argument, ask_for, once, output, run, succeeds

PINS = ROOT / "requirements-dev.txt"
PROJECT = [ROOT / "pyproject.toml", PINS]
DEV = ROOT / ".venv"
FUNCTIONS = ROOT / "functions" / "venv"


def for_playing() -> Path:
    """Boteco alone, unless the development environment is there already."""
    if (DEV / ".made-from").exists():
        return for_development()
    return _venv(ROOT / ".venv-play", sys.executable, PROJECT, "-c", PINS, "-e", ROOT)


def for_development() -> Path:
    return _venv(DEV, sys.executable, PROJECT, "-r", PINS, "-e", ROOT)


def environment() -> dict[str, str]:
    """For running one of these modules inside the development environment."""
    return {**os.environ, "PYTHONPATH": str(ROOT / "scripts")}


def for_functions(python: Argument) -> Path:
    requirements = ROOT / "functions" / "requirements.txt"
    return _venv(FUNCTIONS, python, [requirements], "-r", requirements)


def _venv(folder: Path, python: Argument, inputs: list[Path], *packages: Argument) -> Path:
    def install() -> None:
        own = folder / "bin" / "python"
        pip = (own, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        is_usable = str(folder) in output(folder / "bin" / "pip", "--version")
        if not is_usable and not succeeds(python, "-m", "venv", "--clear", folder):
            ask_for("Python's venv module", "sudo apt-get install python3-venv")
        # uv is many times faster, but only pip knows of a mirror in pip's own settings.
        uv = (folder / "bin" / "uv", "pip", "install", "--quiet", "--python", own)
        if not (succeeds(*pip, "-c", PINS, "uv") and succeeds(*uv, *packages)):
            run(*pip, *packages)

    once(folder, inputs, f"Installing Python packages in {folder.relative_to(ROOT)}", install)
    return folder / "bin"
