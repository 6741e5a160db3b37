"""scripts/test: sets up, then runs the linters, the type checker and the tests."""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from tooling import programs, setup, venvs
from tooling.shell import ROOT, WEB, Argument, run

# The fast tests need no browser, emulator or fresh install.
_FAST = ("-n", "auto", "--dist", "worksteal", "-m", "not slow")
_SLOW = ("-n", "2", "--dist", "worksteal", "-m", "slow and not thorough", "--emulators")


def _check_python(tools: Path) -> None:
    run(tools / "ruff", "check")
    run(tools / "ruff", "format", "--check")
    run(tools / "mypy")
    # Both are modules called `main`, so each is checked on its own.
    run(tools / "mypy", "functions/main.py")
    run(tools / "mypy", "client/main.py")
    run(tools / "mypy", "client/web")
    run(tools / "lint-imports", "--no-logo")


def _check_javascript() -> None:
    node = programs.node()
    run(node, programs.node_modules() / "eslint" / "bin" / "eslint.js", cwd=WEB)
    run(node, "--test", "--test-reporter=spec", *sorted(WEB.glob("tests/*.test.js")))


def _set_up_and_check(tools: Path) -> dict[str, str]:
    """Returns the environment to run the tests in."""
    with ThreadPoolExecutor() as executor:
        setting_up = executor.submit(setup.prepare_tests)
        _check_python(tools)
    environment = setting_up.result()
    _check_javascript()
    return environment


@contextmanager
def _run_in_background(*command: Argument) -> Iterator[None]:
    """Runs a program at a lower priority, and prints its output once the block has ended."""
    with TemporaryFile("w+") as log:
        process = subprocess.Popen(["nice", "-n", "5", *command], cwd=ROOT, stdout=log, stderr=log)
        try:
            yield
        except BaseException:
            process.terminate()
            raise
        finally:
            process.wait()
            log.seek(0)
            print(log.read(), flush=True)
    if process.returncode:
        sys.exit(process.returncode)


def main(arguments: list[str]) -> None:
    tools = venvs.install_for_development()
    pytest = tools / "pytest"
    if "--fast" in arguments:
        arguments.remove("--fast")
        run(pytest, *_FAST, *arguments, env=os.environ | {"BOTECO_EXAMPLES": "sample"})
    elif arguments:
        run(pytest, *arguments, env=_set_up_and_check(tools))
    else:
        # The fast tests run beside set-up and the linters. Beside the browsers they would save no
        # time on two cores, and would starve them.
        with _run_in_background(pytest, *_FAST):
            environment = _set_up_and_check(tools)
        run(pytest, *_SLOW, env=environment)


if __name__ == "__main__":
    main(sys.argv[1:])
