"""The virtual environments: for playing, for development, and for the Firebase CLI's function."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from tooling import programs
from tooling.shell import (
    ROOT,
    Argument,
    exit_with_instructions,
    output,
    run,
    run_if_changed,
    succeeds,
)

PINS = ROOT / "requirements-dev.txt"
PROJECT = [ROOT / "pyproject.toml", PINS]
DEV = ROOT / ".venv"
FUNCTIONS = ROOT / "functions" / "venv"


def install_for_playing() -> Path:
    """Installs only Boteco, unless the development environment is there already."""
    if (DEV / ".made-from").exists():
        return install_for_development()
    return _install(ROOT / ".venv-play", _this_python, PROJECT, "-c", PINS, "-e", ROOT)


def install_for_development() -> Path:
    return _install(DEV, _this_python, PROJECT, "-r", PINS, "-e", ROOT)


def environment() -> dict[str, str]:
    """Returns the variables for running one of these modules in the development environment."""
    # This checkout's code comes first, as the environment may be linked from another.
    folders = (str(ROOT / name) for name in ("scripts", "admin", "client", "functions"))
    return {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}


def install_for_functions() -> Path:
    requirements = ROOT / "functions" / "requirements.txt"
    version = programs.functions_python_version()
    if not (FUNCTIONS / "bin" / f"python{version}").exists():
        shutil.rmtree(FUNCTIONS, ignore_errors=True)  # An earlier release used another Python.
    return _install(FUNCTIONS, programs.functions_python, [requirements], "-r", requirements)


def _this_python() -> Path:
    return Path(sys.executable)


def _install(
    folder: Path, find_python: Callable[[], Path], inputs: list[Path], *packages: Argument
) -> Path:
    def install() -> None:
        venv_python = folder / "bin" / "python"
        pip = (venv_python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        is_usable = str(folder) in output(folder / "bin" / "pip", "--version")
        if not is_usable and not succeeds(find_python(), "-m", "venv", "--clear", folder):
            exit_with_instructions("Python's venv module", "sudo apt-get install python3-venv")
        # uv is many times faster, but only pip knows of a mirror in pip's own settings.
        uv = (folder / "bin" / "uv", "pip", "install", "--quiet", "--python", venv_python)
        if not (succeeds(*pip, "-c", PINS, "uv") and succeeds(*uv, *packages)):
            run(*pip, *packages)

    run_if_changed(
        folder, inputs, f"Installing Python packages in {folder.relative_to(ROOT)}", install
    )
    return folder / "bin"
