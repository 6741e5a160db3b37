"""The folder in which `boteco play` keeps its tables."""

from pathlib import Path

import filelock
from pydantic import ValidationError

from boteco.core.models import describe_error
from boteco.core.settings import Settings, read_settings
from boteco_client.cli.terminal import fail


def database_in(folder: Path) -> Path:
    return folder / "boteco.sqlite3"


def lock_on(folder: Path) -> filelock.BaseFileLock:
    """A server holds it while it runs. Entering it raises `filelock.Timeout` if another does."""
    return filelock.FileLock(folder / "boteco.lock", blocking=False)


def settings_in(folder: Path) -> Settings:
    """The folder need not have the file. A mistake in it ends the command."""
    file = folder / "settings.toml"
    try:
        return read_settings(file) if file.exists() else Settings()
    except ValidationError as error:
        fail(f"{file}: {describe_error(error)}")
    except (OSError, ValueError) as error:
        fail(f"{file}: {error}")
