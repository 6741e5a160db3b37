"""Reads a hand-typed JSON file, accepting comments, trailing commas and common encodings."""

import json
import re

from boteco.core.models import Json
from boteco.core.text_files import decode_text
from boteco.games.roti.problems import BadDeck, Problem

MAX_BYTES = 256 * 1024

_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)|^```\w*", re.S | re.M)
_TRAILING_COMMA_OR_NBSP = re.compile(rf"{_STRING}|,(?=\s*[\]}}])|\u00a0", re.S)
_PROBLEM_KEYS = {"Expecting ','": "comma", "Expecting property": "key", "Expecting value": "value"}


def too_large() -> BadDeck:
    return BadDeck(Problem("too_large", MAX_BYTES // 1024))


def read_json(raw: bytes) -> object:
    if len(raw) > MAX_BYTES:
        raise too_large()
    if (text := decode_text(raw)) is None:
        raise BadDeck(Problem("not_text"))
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    # The json5 package accepts these too, but takes seconds to read a big deck.
    text = _TRAILING_COMMA_OR_NBSP.sub(_blank_out, _COMMENT.sub(_blank_out, text))
    if not text.strip():
        raise BadDeck(Problem("empty"))
    try:
        return json.loads(text, strict=False, object_pairs_hook=_refuse_conflicting_keys)
    except json.JSONDecodeError as error:
        key = next(
            (key for prefix, key in _PROBLEM_KEYS.items() if error.msg.startswith(prefix)),
            "not_json",
        )
        key = "cut_short" if error.pos >= len(text.rstrip()) else key
        raise BadDeck(Problem(key, error.msg, place=(error.lineno, error.colno))) from None
    except (RecursionError, ValueError):
        raise BadDeck(Problem("not_json", "[[[...")) from None


def _blank_out(match: re.Match[str]) -> str:
    """Keeps a string. Anything else becomes spaces, so that errors keep their line and column."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _refuse_conflicting_keys(pairs: list[tuple[str, object]]) -> Json:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise BadDeck(Problem("twice", f'"{key[:30]}" ({str(value)[:40]})'))
    return fields
