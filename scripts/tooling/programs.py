"""Finding, or else installing, the programs that are not Python packages."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from tooling.shell import ROOT, TOOLS, ask_for, once, output, run, succeeds

_MAC = sys.platform == "darwin"


def java() -> Path:
    """The Firebase CLI refuses a Java older than 21."""
    return _provide(
        "java",
        lambda path: _major(output(path, "-version"), r'version "(\d+)') >= 21,
        conda="openjdk=21",
        apt="openjdk-21-jre-headless",
        brew="openjdk@21",
    )


def node() -> Path:
    return _provide(
        "node",
        lambda path: _major(output(path, "--version"), r"v(\d+)") >= 20,
        conda="nodejs=22",
        apt="npm",
        brew="node",
    )


def functions_python() -> Path:
    """The emulator wants the very version that `runtime` names in firebase.json."""
    return _provide(
        "python3.11",
        lambda path: bool(output(path, "-c", "import ensurepip; print(1)")),
        conda="python=3.11",
        apt="python3.11-venv",
        brew="python@3.11",
    )


def firebase_cli() -> Path:
    def install() -> None:
        path = f"{node().parent}{os.pathsep}{os.environ['PATH']}"
        quietly = ("--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        run("npm", "ci", *quietly, env={**os.environ, "PATH": path})

    once(ROOT / "node_modules", [ROOT / "package-lock.json"], "Installing Node packages", install)
    return ROOT / "node_modules" / ".bin" / "firebase"


def chromium(python: Path) -> Path:
    """`BOTECO_CHROMIUM`, or one on the PATH, or Debian's, or else Playwright's own."""
    ask = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as p: print(p.chromium.executable_path)"
    )

    def find() -> Path | None:
        names = (os.environ.get("BOTECO_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
        for name in filter(None, map(shutil.which, names)):
            if output(name, "--version"):
                return Path(name)
        downloaded = Path(output(python, "-c", ask).partition("\n")[0])
        return downloaded if downloaded.is_file() else None

    def download() -> bool:
        return succeeds(python, "-m", "playwright", "install", "chromium")

    found = find() or (_apt("chromium") and find()) or (download() and find())
    return found or ask_for("Chromium", _by_hand(apt="chromium", brew="--cask chromium"))


def _provide(name: str, suits: Callable[[Path], bool], *, conda: str, apt: str, brew: str) -> Path:
    def find() -> Path | None:
        return next(filter(suits, _candidates(name)), None)

    found = find() or (_conda(name, conda) and find()) or (_apt(apt) and find())
    return found or ask_for(conda.replace("=", " "), _by_hand(apt=apt, brew=brew))


def _candidates(name: str) -> Iterator[Path]:
    folders = [TOOLS / name / "bin", *map(Path, os.get_exec_path())]
    for unlinked in ("usr/lib/jvm/*/bin", "opt/homebrew/opt/*/bin", "usr/local/opt/*/bin"):
        folders += sorted(Path("/").glob(unlinked))
    return (folder / name for folder in folders if os.access(folder / name, os.X_OK))


def _conda(name: str, package: str) -> bool:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        return False
    print(f"Installing {package} in .tools...", file=sys.stderr, flush=True)
    channel = ("--override-channels", "-c", "conda-forge")
    return succeeds(conda, "create", "-y", "-q", "-p", TOOLS / name, *channel, package)


def _apt(package: str) -> bool:
    """Only as root: set-up never asks for a password."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    print(f"Installing {package}...", file=sys.stderr, flush=True)
    succeeds("apt-get", "update", "-qq")
    return succeeds("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", package)


def _by_hand(*, apt: str, brew: str) -> str:
    if _MAC:
        return f"brew install {brew}"
    if output("apt-cache", "show", apt):
        return f"sudo apt-get install {apt}"
    return '"$SHELL" <(curl -L micro.mamba.pm/install.sh)  # micromamba, which set-up then uses'


def _major(text: str, pattern: str) -> int:
    match = re.search(pattern, text)
    return int(match[1]) if match else 0
