"""Table codes. A code is an invitation, so it must be easy to type and hopeless to guess."""

import re
import unicodedata
from random import Random

from boteco.refusals import NotFound

# Without 0/O, 1/I/L, 2/Z, 5/S, 8/B, G (like 6) and U/V. Nine of these 22 make 40 bits.
ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 9


def new_code(chance: Random) -> str:
    return "".join(chance.choice(ALPHABET) for _ in range(LENGTH))


def parse_code(typed: str) -> str:
    """The code that someone meant. Nothing else ever reaches a document's path."""
    code = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()
    if len(code) != LENGTH or not set(code) <= set(ALPHABET):
        raise no_such_table()
    return code


def no_such_table() -> NotFound:
    return NotFound("table_not_found", "No table has that code.")


def spaced(code: str) -> str:
    """As it is shown and read aloud."""
    return f"{code[:3]} {code[3:6]} {code[6:]}"
