"""Finds, or else installs, the programs that are not Python packages. Each returns its path."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from tooling.shell import ROOT, TOOLS, exit_with_instructions, output, run, run_if_changed, succeeds

_MAC = sys.platform == "darwin"


def java() -> Path:
    """The Firebase CLI refuses a Java older than 21."""
    return _find_or_install(
        "java",
        lambda path: _major_version(output(path, "-version"), r'version "(\d+)') >= 21,
        conda="openjdk=21",
        apt="openjdk-21-jre-headless",
        brew="openjdk@21",
    )


def node() -> Path:
    return _find_or_install(
        "node",
        lambda path: _major_version(output(path, "--version"), r"v(\d+)") >= 20,
        conda="nodejs=22",
        apt="npm",
        brew="node",
    )


def functions_python_version() -> str:
    """The Firebase CLI needs exactly the version that `runtime` names in firebase.json."""
    runtime: str = json.loads((ROOT / "firebase.json").read_text())["functions"]["runtime"]
    return runtime.replace("python3", "3.")


def functions_python() -> Path:
    version = functions_python_version()
    return _find_or_install(
        f"python{version}",
        lambda path: bool(output(path, "-c", "import ensurepip; print(1)")),
        conda=f"python={version}",
        apt=f"python{version}-venv",
        brew=f"python@{version}",
    )


def node_modules() -> Path:
    def install() -> None:
        path = f"{node().parent}{os.pathsep}{os.environ['PATH']}"
        options = ("--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        run("npm", "ci", *options, env={**os.environ, "PATH": path})

    run_if_changed(
        ROOT / "node_modules", [ROOT / "package-lock.json"], "Installing Node packages", install
    )
    return ROOT / "node_modules"


def firebase_cli() -> Path:
    return node_modules() / ".bin" / "firebase"


def chromium(python: Path) -> Path:
    """`BOTECO_CHROMIUM`, or one on the PATH, or Debian's, or else Playwright's own."""
    print_path = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as p: print(p.chromium.executable_path)"
    )

    def find() -> Path | None:
        names = (os.environ.get("BOTECO_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
        for name in filter(None, map(shutil.which, names)):
            if output(name, "--version"):
                return Path(name)
        downloaded = Path(output(python, "-c", print_path).partition("\n")[0])
        return downloaded if downloaded.is_file() else None

    def download() -> bool:
        return succeeds(python, "-m", "playwright", "install", "chromium")

    found = find() or (_install_with_apt("chromium") and find()) or (download() and find())
    return found or exit_with_instructions(
        "Chromium", _manual_command(apt="chromium", brew="--cask chromium")
    )


def _find_or_install(
    name: str, is_suitable: Callable[[Path], bool], *, conda: str, apt: str, brew: str
) -> Path:
    def find() -> Path | None:
        return next(filter(is_suitable, _candidates(name)), None)

    found = (
        find()
        or (_install_with_conda(name, conda) and find())
        or (_install_with_apt(apt) and find())
    )
    return found or exit_with_instructions(
        conda.replace("=", " "), _manual_command(apt=apt, brew=brew)
    )


def _candidates(name: str) -> Iterator[Path]:
    folders = [TOOLS / name / "bin", *map(Path, os.get_exec_path())]
    for pattern in ("usr/lib/jvm/*/bin", "opt/homebrew/opt/*/bin", "usr/local/opt/*/bin"):
        folders += sorted(Path("/").glob(pattern))
    return (folder / name for folder in folders if os.access(folder / name, os.X_OK))


def _install_with_conda(name: str, package: str) -> bool:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        return False
    print(f"Installing {package} in .tools...", file=sys.stderr, flush=True)
    channel = ("--override-channels", "-c", "conda-forge")
    return succeeds(conda, "create", "-y", "-q", "-p", TOOLS / name, *channel, package)


def _install_with_apt(package: str) -> bool:
    """Works only as root, because set-up never asks for a password."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    print(f"Installing {package}...", file=sys.stderr, flush=True)
    succeeds("apt-get", "update", "-qq")
    return succeeds("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", package)


def _manual_command(*, apt: str, brew: str) -> str:
    if _MAC:
        return f"brew install {brew}"
    if output("apt-cache", "show", apt):
        return f"sudo apt-get install {apt}"
    return '"$SHELL" <(curl -L micro.mamba.pm/install.sh)  # micromamba, which set-up then uses'


def _major_version(text: str, pattern: str) -> int:
    match = re.search(pattern, text)
    return int(match[1]) if match else 0
