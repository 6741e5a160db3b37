"""Decoding text files, in the encodings that people's editors save them in."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_be", "utf_16_le", "cp1252"]


def decode_text(raw: bytes) -> str | None:
    """Returns None if the bytes are in none of the encodings that Boteco reads."""
    from charset_normalizer import from_bytes  # At the top, it would slow every cold start.

    # By default, a short deck's braces and symbols can be taken for signs of a misreading.
    match = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1).best()
    return None if match is None else str(match)
