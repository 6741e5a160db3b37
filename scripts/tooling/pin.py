"""scripts/pin: rewrites the pinned requirements from pyproject.toml."""

import sys

from tooling import venvs
from tooling.shell import run

if __name__ == "__main__":
    tools = venvs.DEV / "bin" if venvs.DEV.exists() else venvs.install_for_development()
    uv_compile = (tools / "uv", "pip", "compile", "--quiet", "--universal", "--python-version=3.11")
    options = ("--no-annotate", "--custom-compile-command=scripts/pin", *sys.argv[1:])
    run(*uv_compile, *options, "pyproject.toml", "--group=dev", "-o", venvs.PINS)
    deployed = "functions/requirements.txt"
    run(*uv_compile, *options, "--group=functions", "-c", venvs.PINS, "-o", deployed)
