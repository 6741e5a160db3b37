"""scripts/emulators: runs the Firebase Emulator Suite under supervise.py."""

import os
import sys

from tooling import programs, setup, venvs
from tooling.shell import ROOT, SITE, WEB, exec_program

PROJECT = "demo-boteco"

if __name__ == "__main__":
    python = venvs.install_for_development() / "python"
    # The CLI gives `main.py` ten seconds to import, which a busy machine can miss.
    env = {"FUNCTIONS_DISCOVERY_TIMEOUT": "120"} | setup.prepare_emulators()
    preload = f'--require "{WEB / "patches" / "emulator-keep-alive.cjs"}"'
    env["NODE_OPTIONS"] = f"{os.environ.get('NODE_OPTIONS', '')} {preload}"
    os.chdir(ROOT)
    services = "auth,firestore,functions" + (",hosting" if SITE.exists() else "")
    start = ("emulators:start", "--project", PROJECT, "--only", services)
    supervisor = (python, ROOT / "scripts" / "tooling" / "supervise.py")
    exec_program(*supervisor, programs.firebase_cli(), *start, *sys.argv[1:], env=env)
