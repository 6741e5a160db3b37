"""scripts/build-web: builds the hosted site, in build/web."""

from tooling import programs, venvs
from tooling.shell import exec_program

if __name__ == "__main__":
    programs.node_modules()
    exec_program(
        venvs.install_for_development() / "python", "-m", "tooling.site", env=venvs.environment()
    )
