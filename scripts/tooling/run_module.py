"""scripts/bench and scripts/gallery: runs the named module with all that the tests have."""

import os
import sys

from tooling import setup, venvs
from tooling.shell import ROOT, become

if __name__ == "__main__":
    env = setup.for_tests() | venvs.environment()
    os.chdir(ROOT)
    become(venvs.DEV / "bin" / "python", "-m", *sys.argv[1:], env=env)
