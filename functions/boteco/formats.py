"""The version that every stored document and record carries."""

from boteco.model import Json
from boteco.refusals import Refusal

FORMAT = 1


def require_known_format(stored: Json) -> None:
    version = stored.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(
            "newer_format", f"This was written in format {version}; update Boteco to open it."
        )
