"""scripts/setup"""

import argparse
import os
from pathlib import Path

from tooling import firestore_jar, programs, venvs, web_packages
from tooling.shell import OFFLINE, run


def for_emulators() -> dict[str, str]:
    """Installs what the Emulator Suite needs, and returns the environment to run it in."""
    venvs.for_functions(programs.functions_python())
    firebase = programs.firebase_cli()
    # Java first: Node's folder may be /usr/bin, which may hold an older one.
    folders = [programs.java().parent, programs.node().parent, firebase.parent]
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    env = {**os.environ, **OFFLINE, "PATH": path}
    if jar := firestore_jar.launcher():
        env["FIRESTORE_EMULATOR_BINARY_PATH"] = str(jar)
    elif not any(Path.home().glob(".cache/firebase/emulators/cloud-firestore-emulator-*.jar")):
        run(firebase, "setup:emulators:firestore", env=env)
    return env


def for_tests() -> dict[str, str]:
    """Installs everything, and returns the environment to run the tests in."""
    python = venvs.for_development() / "python"
    for_emulators()
    web_packages.download()
    return {**os.environ, **OFFLINE, "BOTECO_CHROMIUM": str(programs.chromium(python))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/setup")
    parser.add_argument("--deploy", action="store_true", help="only what deploying needs")
    if parser.parse_args().deploy:
        venvs.for_functions(programs.functions_python())
        if not os.environ.get("RESOURCE_DIR"):  # Else this is the CLI's own hook, so it is there.
            programs.firebase_cli()
    else:
        for_tests()
    print("Everything is set up.")
