"""scripts/test"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tooling import setup, venvs
from tooling.shell import run

# Whatever needs no browser, no emulator and no fresh install.
_FAST = ("-n", "auto", "--dist", "worksteal", "-m", "not slow")
_SLOW = ("-n", "2", "--dist", "worksteal", "-m", "slow and not thorough", "--emulators")


def _check_the_source(tools: Path) -> None:
    run(tools / "ruff", "check")
    run(tools / "ruff", "format", "--check")
    run(tools / "mypy")
    # Both are modules called `main`, so each is checked on its own.
    run(tools / "mypy", "functions/main.py")
    run(tools / "mypy", "client/main.py")
    run(tools / "mypy", "client/web")
    run(tools / "lint-imports", "--no-logo")


if __name__ == "__main__":
    tools, arguments = venvs.for_development(), sys.argv[1:]
    if "--fast" in arguments:
        arguments.remove("--fast")
        run(tools / "pytest", *_FAST, *arguments, env=os.environ | {"BOTECO_EXAMPLES": "sample"})
        sys.exit()
    with ThreadPoolExecutor() as meanwhile:
        setting_up = meanwhile.submit(setup.for_tests)
        _check_the_source(tools)
    env = setting_up.result()
    if arguments:
        run(tools / "pytest", *arguments, env=env)
    else:
        run(tools / "pytest", *_FAST, env=env)
        run(tools / "pytest", *_SLOW, env=env)
