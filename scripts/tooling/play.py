"""scripts/play: installs Boteco, then runs `boteco play`."""

import sys

from tooling import venvs
from tooling.shell import exec_program

if __name__ == "__main__":
    exec_program(venvs.install_for_playing() / "boteco", "play", *sys.argv[1:])
