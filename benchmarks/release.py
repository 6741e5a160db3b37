"""The last release, to measure beside."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

from tests.support.processes import ROOT

COMMIT = "d1bc84d"


def check_out(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder
