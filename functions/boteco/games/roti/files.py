"""From a hand-typed file to JSON, forgiving whatever an ordinary editor does to it."""

import json
import re

from boteco.core.models import Json
from boteco.core.text_files import decode_text
from boteco.games.roti.problems import BadDeck, Problem

MAX_BYTES = 256 * 1024

_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)|^```\w*", re.S | re.M)
_SPARE_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])|\u00a0", re.S)
_CAUSES = {"Expecting ','": "comma", "Expecting property": "key", "Expecting value": "value"}


def too_large() -> BadDeck:
    return BadDeck(Problem("too_large", MAX_BYTES // 1024))


def read_json(raw: bytes) -> object:
    if len(raw) > MAX_BYTES:
        raise too_large()
    if (text := decode_text(raw)) is None:
        raise BadDeck(Problem("not_text"))
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    # The json5 package reads the same, but takes seconds over a big deck.
    text = _SPARE_COMMA.sub(_blank, _COMMENT.sub(_blank, text))
    if not text.strip():
        raise BadDeck(Problem("empty"))
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_twins)
    except json.JSONDecodeError as error:
        key = next((key for said, key in _CAUSES.items() if error.msg.startswith(said)), "not_json")
        key = "cut_short" if error.pos >= len(text.rstrip()) else key
        raise BadDeck(Problem(key, error.msg, place=(error.lineno, error.colno))) from None
    except (RecursionError, ValueError):
        raise BadDeck(Problem("not_json", "[[[...")) from None


def _blank(match: re.Match[str]) -> str:
    """Strings are kept. The rest becomes spaces, so that an error's line and column hold."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _without_twins(pairs: list[tuple[str, object]]) -> Json:
    fields = dict(pairs)
    for key, value in pairs if len(fields) < len(pairs) else ():
        if fields[key] != value:
            raise BadDeck(Problem("twice", f'"{key[:30]}" ({str(value)[:40]})'))
    return fields
