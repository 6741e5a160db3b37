"""Running programs, and doing a step of set-up only when its inputs have changed."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"
WEB = ROOT / "client" / "web"
SITE = ROOT / "build" / "web"

# Without these, Google's libraries probe for a metadata server and the CLI checks for updates.
OFFLINE = {
    "NO_GCE_CHECK": "true",
    "METADATA_SERVER_DETECTION": "none",
    "CI": "true",
    "NO_UPDATE_NOTIFIER": "1",
}

Argument = str | Path


def run(*command: Argument, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> None:
    """Runs a program, and ends this one if it fails."""
    if code := subprocess.run(command, cwd=cwd, env=env, check=False).returncode:
        print(f"Failed: {' '.join(map(str, command))}", file=sys.stderr)
        sys.exit(code)


def succeeds(*command: Argument) -> bool:
    try:
        return subprocess.run(command, check=False).returncode == 0
    except OSError:
        return False


def output(*command: Argument) -> str:
    """Returns all that a program prints, or nothing if it is absent or fails."""
    try:
        return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    except (OSError, subprocess.CalledProcessError):
        return ""


def exec_program(*command: Argument, env: Mapping[str, str] | None = None) -> NoReturn:
    sys.stdout.flush()
    os.execve(command[0], [str(part) for part in command], env or os.environ)


def run_if_changed(
    folder: Path, inputs: list[Path], message: str, step: Callable[[], None]
) -> None:
    """Runs `step`, unless it has already filled this folder from the same inputs."""
    digest = hashlib.sha256(bytes(folder) + b"".join(file.read_bytes() for file in inputs))
    stamp = folder / ".made-from"
    if stamp.exists() and not folder.resolve().is_relative_to(ROOT):
        return  # It is linked from another checkout, which installing here would break.
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        print(f"{message}...", file=sys.stderr, flush=True)
        step()
        stamp.write_text(digest.hexdigest())


def exit_with_instructions(what: str, command: str) -> NoReturn:
    sys.exit(f"Boteco needs {what}, and could not install it. Run this, then again:\n  {command}")
