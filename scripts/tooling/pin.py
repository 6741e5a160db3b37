"""scripts/pin"""

import sys

from tooling import venvs
from tooling.shell import run

if __name__ == "__main__":
    tools = venvs.DEV / "bin" if venvs.DEV.exists() else venvs.for_development()
    compile_ = (tools / "uv", "pip", "compile", "--quiet", "--universal", "--python-version=3.11")
    plainly = ("--no-annotate", "--custom-compile-command=scripts/pin", *sys.argv[1:])
    run(*compile_, *plainly, "pyproject.toml", "--group=dev", "-o", venvs.PINS)
    deployed = "functions/requirements.txt"
    run(*compile_, *plainly, "--group=functions", "-c", venvs.PINS, "-o", deployed)
