"""Files as people's editors save them."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_be", "utf_16_le", "cp1252"]


def text_of(raw: bytes) -> str | None:
    """None if it is in none of the encodings that Boteco reads."""
    from charset_normalizer import from_bytes  # Here, so that no cold start waits for it.

    # By default, a short deck's braces and symbols can be taken for signs of a misreading.
    match = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1).best()
    return None if match is None else str(match)
