"""The version that every stored document and record carries.

Each is marked with the oldest format that can hold it, so that an older program goes on reading
whatever uses nothing new.
"""

from boteco.core.errors import Refusal
from boteco.core.models import Json

FIRST_FORMAT = 1
FORMAT = 3
"""The newest that this program reads."""


def require_known_format(stored: Json) -> None:
    version = stored.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(
            "newer_format", f"This was written in format {version}; update Boteco to open it."
        )
