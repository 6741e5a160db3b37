"""The last release, to measure beside."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

from tests.support.processes import ROOT
from tooling import programs

COMMIT = "d1bc84d"


def check_out(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder


def build_site(folder: Path) -> Path:
    """With this checkout's tools, whose versions are the release's too."""
    root = check_out(folder)
    (root / "node_modules").symlink_to(ROOT / "node_modules")
    script = f"""
from pathlib import Path
from tooling import build_web, programs, venvs
programs.firebase_cli = lambda: None
programs.node = lambda: Path({str(programs.node())!r})
venvs.for_development = lambda: Path({sys.executable!r}).parent
build_web.build()
"""
    subprocess.run([sys.executable, "-c", script], cwd=root / "scripts", check=True)
    return root / "build" / "web"
