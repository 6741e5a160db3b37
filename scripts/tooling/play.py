"""scripts/play"""

import sys

from tooling import venvs
from tooling.shell import become

if __name__ == "__main__":
    become(venvs.for_playing() / "boteco", "play", *sys.argv[1:])
