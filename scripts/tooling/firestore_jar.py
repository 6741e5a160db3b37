"""Uses the gcloud SDK's Firestore emulator, where there is one, to save a download."""

import shutil
import zipfile
from pathlib import Path

from tooling.shell import TOOLS

_IN_SDK = "platform/cloud-firestore-emulator/cloud-firestore-emulator.jar"
_MAIN_CLASS = "com.google.cloud.datastore.emulator.firestore.CloudFirestore"
_MANIFEST_WIDTH = 70


def write_launcher() -> Path | None:
    """Writes a jar that starts the SDK's, which has no main class. Returns None with no SDK."""
    gcloud = shutil.which("gcloud")
    if gcloud is None or not (jar := Path(gcloud).resolve().parents[1] / _IN_SDK).is_file():
        return None
    lines = ["Manifest-Version: 1.0", f"Main-Class: {_MAIN_CLASS}", f"Class-Path: {jar.as_uri()}"]
    target = TOOLS / "firestore-emulator.jar"
    TOOLS.mkdir(exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", "".join(f"{_fold(line)}\n" for line in lines))
    return target


def _fold(line: str) -> str:
    starts = range(0, len(line), _MANIFEST_WIDTH)
    return "\n ".join(line[start : start + _MANIFEST_WIDTH] for start in starts)
