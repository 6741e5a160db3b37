"""scripts/build-app: gathers the client in dist/app, where `flet build` is told to look."""

import argparse
import json
import shutil
import sys
from pathlib import Path

from tooling import sources, venvs
from tooling.shell import ROOT, exec_program, run

STAGE = ROOT / "dist" / "app"


def stage(config: Path, folder: Path = STAGE) -> None:
    from fontTools.ttLib import woff2

    from boteco_client.backends.firebase.project import read_web_config

    project = read_web_config(config)
    shutil.rmtree(folder, ignore_errors=True)
    sources.copy_client(folder, without=sources.ONLY_IN_BROWSERS)
    # Phones and desktops have fonts for other scripts already.
    shutil.copytree(sources.ASSETS, folder / "assets", ignore=shutil.ignore_patterns("fallback"))
    for font in list((folder / "assets" / "fonts").glob("*.woff2")):
        woff2.decompress(font, font.with_suffix(".ttf"))
    settings = {
        "apiKey": project.api_key,
        "projectId": project.id,
        "region": sources.read_settings()["region"],
    }
    (folder / "firebase-config.json").write_text(json.dumps(settings))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/build-app", epilog="Other flags go to flet build."
    )
    parser.add_argument("target", choices=["apk", "aab", "ipa", "linux", "macos", "windows"])
    parser.add_argument("--config", type=Path, required=True, help="the project's web config")
    arguments, flet_arguments = parser.parse_known_args()
    tools = venvs.install_for_development()
    if Path(sys.prefix) != venvs.DEV:
        exec_program(
            tools / "python", "-m", "tooling.build_app", *sys.argv[1:], env=venvs.environment()
        )
    try:
        stage(arguments.config)
    except (OSError, ValueError) as error:
        sys.exit(f"{arguments.config}: {error}")
    from boteco import __version__

    # The oldest Python that Flet ships, for which it has the most mobile wheels.
    versions = ("--python-version=3.12", f"--build-version={__version__}")
    run(tools / "flet", "build", arguments.target, *versions, *flet_arguments)


if __name__ == "__main__":
    main()
