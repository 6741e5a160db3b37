"""Finding a web address in a title."""

import re
import unicodedata

from boteco.core.text import is_legible

_DOTS = str.maketrans("。۔․܂", "....")
_LINK = re.compile(
    r"""
    ://
    | \w\.[^\W\d_]{2}  # There are over a thousand top-level domains, so any word may be one.
    | \d{1,3}(\.\d{1,3}){3}
    | \w\s*[(\[{]\s*(\.|dot|ponto|punto|point)\s*[)\]}]\s*\w
    # "Com" and "me" are also words, which may follow a full stop that has no space before it.
    | \w\s+(\.\s*|dot\s+)(com|net|org|app|bet|xyz|io|gg|ly|me|br)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def has_link(text: str) -> bool:
    """Whether a reader could take it for an address, even one that is thinly disguised."""
    plain = unicodedata.normalize("NFKD", text).translate(_DOTS)
    return bool(_LINK.search("".join(each for each in plain if each == " " or is_legible(each))))
