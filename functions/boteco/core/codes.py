"""The codes of tables and clubs. A code is an invitation: easy to type and hard to guess."""

import re
import unicodedata
from random import Random

from boteco.core.errors import NotFound

# Without 0/O, 1/I/L, 2/Z, 5/S, 8/B, G (like 6) and U/V. Nine of these 22 make 40 bits.
ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 9
CLUB_LENGTH = 12
"""A club's code is longer, as it is valid for years."""


def new_code(rng: Random, length: int = LENGTH) -> str:
    return "".join(rng.choice(ALPHABET) for _ in range(length))


def parse_code(typed: str) -> str:
    return _parse(typed, LENGTH, no_such_table())


def parse_club_code(typed: str) -> str:
    return _parse(typed, CLUB_LENGTH, no_such_club())


def no_such_table() -> NotFound:
    return NotFound("table_not_found", "No table has that code.")


def no_such_club() -> NotFound:
    return NotFound("club_not_found", "No club has that code. Its link may have been replaced.")


def format_code(code: str) -> str:
    """Returns the code in groups of three, as it is shown and read aloud."""
    return " ".join(code[at : at + 3] for at in range(0, len(code), 3))


def _parse(typed: str, length: int, otherwise: NotFound) -> str:
    """Returns the code that someone meant. Nothing else ever reaches a document's path."""
    code = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()
    if len(code) != length or not set(code) <= set(ALPHABET):
        raise otherwise
    return code
