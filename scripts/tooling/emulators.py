"""scripts/emulators"""

import os
import sys

from tooling import programs, setup, venvs
from tooling.shell import ROOT, SITE, become

PROJECT = "demo-boteco"

if __name__ == "__main__":
    python = venvs.for_development() / "python"
    # The CLI gives `main.py` ten seconds to import, which a busy machine can miss.
    env = {"FUNCTIONS_DISCOVERY_TIMEOUT": "120"} | setup.for_emulators()
    tooling = ROOT / "scripts" / "tooling"
    preload = f'--require "{ROOT / "client" / "web" / "patches" / "emulator-keep-alive.cjs"}"'
    env["NODE_OPTIONS"] = f"{os.environ.get('NODE_OPTIONS', '')} {preload}"
    os.chdir(ROOT)
    services = "auth,firestore,functions" + (",hosting" if SITE.exists() else "")
    start = ("emulators:start", "--project", PROJECT, "--only", services)
    supervisor = (python, tooling / "supervise.py")
    become(*supervisor, programs.firebase_cli(), *start, *sys.argv[1:], env=env)
