"""From a hand-typed file to JSON, forgiving whatever an ordinary editor does to it."""

import json
import re

from boteco.model import Json
from boteco.refusals import Malformed

MAX_BYTES = 256 * 1024

_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)|^```\w*", re.S | re.M)
_SPARE_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])|\u00a0", re.S)
_CAUSES = {
    "Expecting ',' delimiter": 'a comma is missing before this, or a " inside the text needs a \\',
    "Expecting property name": 'a key in straight double quotes, like "type", was expected',
    "Expecting value": "a value was expected, and text goes in straight double quotes",
}


def too_large() -> Malformed:
    return Malformed("bad_deck", f"a deck is at most {MAX_BYTES // 1024} KiB")


def read_json(raw: bytes) -> object:
    if len(raw) > MAX_BYTES:
        raise too_large()
    # The json5 package reads the same, but takes seconds over a big deck.
    text = _SPARE_COMMA.sub(_blank, _COMMENT.sub(_blank, _decode(raw)))
    if not text.strip():
        raise Malformed("bad_deck", "the file is empty")
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_twins)
    except json.JSONDecodeError as error:
        cause = next((said for start, said in _CAUSES.items() if error.msg.startswith(start)), None)
        if error.pos >= len(text.rstrip()):
            cause = "the file ends too soon; is a ] or } missing?"
        where = f"line {error.lineno}, column {error.colno}"
        raise Malformed("bad_deck", f"{where}: {cause or error.msg.lower()}") from None
    except (RecursionError, ValueError):
        raise Malformed("bad_deck", "its brackets or numbers go on too long") from None


def _decode(raw: bytes) -> str:
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        text = raw.removeprefix(b"\xef\xbb\xbf").decode("cp1252", "replace")
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))


def _blank(match: re.Match[str]) -> str:
    """Strings are kept. The rest becomes spaces, so that an error's line and column hold."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _without_twins(pairs: list[tuple[str, object]]) -> Json:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key, value = next(
            pair for pair in pairs if fields[pair[0]] is not pair[1] or pair is pairs[-1]
        )
        if fields[key] != value:
            said = f'"{key}" is given twice, first as {json.dumps(value, ensure_ascii=False)[:60]}'
            raise Malformed("bad_deck", f"{said}; is a }}, {{ missing between two cards?")
    return fields
