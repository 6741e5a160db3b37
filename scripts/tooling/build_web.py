"""scripts/build-web: the client as a static site, in build/web."""

from tooling import programs, venvs
from tooling.shell import become

if __name__ == "__main__":
    programs.firebase_cli()
    become(venvs.for_development() / "python", "-m", "tooling.site", env=venvs.environment())
