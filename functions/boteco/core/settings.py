"""A site's `settings.toml`."""

import tomllib
from pathlib import Path

from pydantic import NonNegativeInt, ValidationError

from boteco.core.errors import Malformed
from boteco.core.models import Input, describe_error


class Settings(Input):
    """`functions/settings.toml` explains each. One that a file leaves out has its default."""

    region: str = "us-central1"
    max_instances: int = 10
    recaptcha_site_key: str = ""
    enforce_app_check: bool = False
    operator_name: str = ""
    operator_contact: str = ""
    public_tables: bool = True
    daily_budget: NonNegativeInt = 1000
    daily_tables_per_person: NonNegativeInt = 100
    daily_clubs_per_person: NonNegativeInt = 30


def read_settings(file: Path) -> Settings:
    return Settings.model_validate(tomllib.loads(file.read_text(encoding="utf-8-sig")))


def settings_in(folder: Path) -> Settings:
    """Returns the settings of a `boteco play` data folder, which need not have the file."""
    file = folder / "settings.toml"
    try:
        return read_settings(file) if file.exists() else Settings()
    except ValidationError as error:
        raise Malformed("bad_settings", f"{file}: {describe_error(error)}") from None
    except (OSError, ValueError) as error:
        raise Malformed("bad_settings", f"{file}: {error}") from None
