"""The third-party Python packages that the hosted site runs."""

import shutil
import zipfile
from pathlib import Path

from tooling import venvs
from tooling.shell import TOOLS, run, run_if_changed

WHEELS = TOOLS / "web-wheels"
# Dependencies are listed too, because pip would resolve them for this machine, not Pyodide.
_PACKAGES = """
annotated-types cachetools charset-normalizer flet msgpack pydantic pydantic-core repath segno six
typing-extensions typing-inspection
"""
_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")


def download() -> None:
    def fetch() -> None:
        shutil.rmtree(WHEELS, ignore_errors=True)
        pip = (
            venvs.install_for_development() / "python",
            "-m",
            "pip",
            "--disable-pip-version-check",
        )
        wanted = ("--no-deps", f"--constraint={venvs.PINS}", *_PYODIDE, *_PACKAGES.split())
        run(*pip, "download", "--quiet", "-d", WHEELS, *wanted)

    run_if_changed(
        WHEELS, [venvs.PINS, Path(__file__)], "Fetching the browser's Python packages", fetch
    )


def unpack(folder: Path) -> None:
    download()
    for wheel in WHEELS.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
