"""scripts/bench [NAME ...]"""

import os
import sys
from importlib import import_module

from tooling.shell import OFFLINE

NAMES = [
    "arrival",
    "backup",
    "bots",
    "faults",
    "function",
    "limits",
    "operations",
    "paint",
    "reconnect",
    "reload",
    "site",
    "tap",
]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    os.environ.update(OFFLINE)
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}", flush=True)
        import_module(f"benchmarks.{name}").run()
