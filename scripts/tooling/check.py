"""scripts/test"""

import sys

from tooling import setup, venvs
from tooling.shell import run

if __name__ == "__main__":
    env = setup.for_tests()
    tools = venvs.DEV / "bin"
    run(tools / "ruff", "check")
    run(tools / "ruff", "format", "--check")
    run(tools / "mypy")
    # Both are modules called `main`, so each is checked on its own.
    run(tools / "mypy", "functions/main.py")
    run(tools / "mypy", "client/main.py")
    run(tools / "lint-imports", "--no-logo")
    run(tools / "pytest", *sys.argv[1:], env=env)
