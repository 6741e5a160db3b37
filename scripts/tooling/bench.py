"""scripts/bench"""

import os
import sys

from tooling import setup, venvs
from tooling.shell import ROOT, become

if __name__ == "__main__":
    env = setup.for_tests() | venvs.environment()
    os.chdir(ROOT)
    become(venvs.DEV / "bin" / "python", "-m", "benchmarks", *sys.argv[1:], env=env)
