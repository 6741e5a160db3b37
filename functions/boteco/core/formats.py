"""The version that every stored document and record carries."""

from boteco.core.errors import Refusal
from boteco.core.models import Json

FORMAT = 3
"""The format that this program writes, and the newest that it reads."""


def require_known_format(stored: Json) -> None:
    version = stored.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(
            "newer_format", f"This was written in format {version}; update Boteco to open it."
        )
