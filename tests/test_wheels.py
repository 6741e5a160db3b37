"""Installing Boteco needs no compiler, also on computers that the tests do not run on."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT
from tooling.programs import functions_python_version

pytestmark = pytest.mark.slow
INTEL_MAC, LINUX = "x86_64-apple-darwin", "x86_64-manylinux_2_34"
OLDEST, NEWEST = "3.11", functions_python_version()
# pywebpush needs http-ece, which has no wheel for any computer. It is one file of plain Python.
WHEELS_ONLY = ("--only-binary=:all:", "--no-binary=http-ece")


def resolve(platform, python, *arguments):
    uv = Path(sys.executable).with_name("uv")
    target = (f"--python-platform={platform}", f"--python-version={python}")
    command = [uv, "pip", "compile", "--no-config", "--no-header", "--no-annotate"]
    done = subprocess.run([*command, *target, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("platform", "python"),
    [
        (INTEL_MAC, OLDEST),
        pytest.param(INTEL_MAC, NEWEST, marks=pytest.mark.thorough),
        pytest.param("aarch64-apple-darwin", NEWEST, marks=pytest.mark.thorough),
        pytest.param("x86_64-pc-windows-msvc", NEWEST, marks=pytest.mark.thorough),
    ],
)
def test_the_pins_of_scripts_play_have_wheels(platform, python):
    pinned = resolve(platform, python, *WHEELS_ONLY, "pyproject.toml", "-c", "requirements-dev.txt")
    assert "flet-web==1.0.5" in pinned


@pytest.mark.thorough
@pytest.mark.parametrize("platform", [INTEL_MAC, LINUX])
def test_the_functions_pins_have_wheels_for_its_python(platform):
    """A deploy installs them on the maintainer's computer, and then in Google's build."""
    pinned = resolve(platform, NEWEST, *WHEELS_ONLY, "functions/requirements.txt")
    assert any(each.startswith("cryptography==") for each in pinned)


@pytest.mark.thorough  # It fails when another project stops making a wheel, whatever changed here.
@pytest.mark.parametrize("python", [OLDEST, NEWEST])
def test_what_pip_install_chooses_has_wheels_on_an_intel_mac(python):
    """With no pins, pip takes the newest release that is allowed, even if it has to build it."""
    newest = resolve(INTEL_MAC, python, "pyproject.toml")
    assert newest == resolve(INTEL_MAC, python, *WHEELS_ONLY, "pyproject.toml")
