"""scripts/bench and scripts/gallery: runs the named module in the tests' environment."""

import os
import sys

from tooling import setup, venvs
from tooling.shell import ROOT, exec_program

if __name__ == "__main__":
    env = setup.prepare_tests() | venvs.environment()
    os.chdir(ROOT)
    exec_program(venvs.DEV / "bin" / "python", "-m", *sys.argv[1:], env=env)
