"""Which release this is, so that a site and its function can be compared."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


@cache
def release_id() -> str:
    """Returns a hash of the service's source, which changes whether or not the version does."""
    sources = sorted(file.read_text(encoding="utf-8") for file in _PACKAGE.rglob("*.py"))
    return sha256("".join(sources).encode()).hexdigest()[:12]
