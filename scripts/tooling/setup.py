"""scripts/setup: installs what the tests, the emulators or a deployment need."""

import argparse
import os
import sys
from pathlib import Path

from tooling import firestore_jar, predeploy, programs, venvs, web_packages
from tooling.shell import OFFLINE, ROOT, run


def prepare_emulators() -> dict[str, str]:
    """Installs what the Emulator Suite needs, and returns the environment to run it in."""
    venvs.install_for_functions()
    firebase = programs.firebase_cli()
    # Java first: Node's folder may be /usr/bin, which may hold an older one.
    folders = [programs.java().parent, programs.node().parent, firebase.parent]
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    env = {**os.environ, **OFFLINE, "PATH": path}
    if jar := firestore_jar.write_launcher():
        env["FIRESTORE_EMULATOR_BINARY_PATH"] = str(jar)
    elif not any(Path.home().glob(".cache/firebase/emulators/cloud-firestore-emulator-*.jar")):
        run(firebase, "setup:emulators:firestore", env=env)
    return env


def prepare_tests() -> dict[str, str]:
    """Installs everything, and returns the environment to run the tests in."""
    python = venvs.install_for_development() / "python"
    prepare_emulators()
    web_packages.download()
    return {**os.environ, **OFFLINE, "BOTECO_CHROMIUM": str(programs.chromium(python))}


def prepare_deploy() -> None:
    # The CLI sets these when it runs set-up as a hook, and must not be replaced meanwhile.
    if os.environ.get("RESOURCE_DIR"):
        project = os.environ["GCLOUD_PROJECT"]
        if mistakes := list(predeploy.find_mistakes(ROOT / "functions", project)):
            sys.exit("\n".join(mistakes))
    else:
        programs.firebase_cli()
    venvs.install_for_functions()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/setup")
    parser.add_argument("--deploy", action="store_true", help="only what deploying needs")
    if parser.parse_args().deploy:
        prepare_deploy()
    else:
        prepare_tests()
    print("Everything is set up.")
