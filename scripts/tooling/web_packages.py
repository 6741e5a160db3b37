"""The Python that the browser runs, apart from Boteco's own."""

import shutil
import zipfile
from pathlib import Path

from tooling import venvs
from tooling.shell import TOOLS, once, run

WHEELS = TOOLS / "web-wheels"
# Listed whole, because pip would resolve their markers for this machine and not for Pyodide.
_PACKAGES = """
annotated-types flet flet-audio msgpack pydantic pydantic-core repath segno six
typing-extensions typing-inspection
"""
_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")
_UNUSED_PACKAGES = "flet/testing flet/auth/providers pydantic/v1 pydantic/mypy.py **/*.pyi */RECORD"
_UNUSED_STDLIB = """
_pydecimal.py _pydatetime.py _pyio.py _pyrepl concurrent/interpreters curses dbm doctest.py
encodings/cp[0-9]??.py encodings/mac_* encodings/iso* imaplib.py ftplib.py mailbox.py
multiprocessing pdb.py pickletools.py poplib.py pydoc.py pydoc_data smtplib.py sqlite3 turtle.py
unittest wsgiref xml/dom
xml/etree xml/parsers xmlrpc
"""
_KEPT = ("cp437.py",)


def download() -> None:
    def fetch() -> None:
        shutil.rmtree(WHEELS, ignore_errors=True)
        pip = (venvs.for_development() / "python", "-m", "pip", "--disable-pip-version-check")
        wanted = ("--no-deps", f"--constraint={venvs.PINS}", *_PYODIDE, *_PACKAGES.split())
        run(*pip, "download", "--quiet", "-d", WHEELS, *wanted)

    once(WHEELS, [venvs.PINS, Path(__file__)], "Fetching the browser's Python packages", fetch)


def unpack(folder: Path) -> None:
    download()
    for wheel in WHEELS.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
    _remove(folder, _UNUSED_PACKAGES)


def trim_stdlib(folder: Path) -> None:
    _remove(folder, _UNUSED_STDLIB)


def _remove(folder: Path, patterns: str) -> None:
    for path in [path for pattern in patterns.split() for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name not in _KEPT:
            path.unlink()
