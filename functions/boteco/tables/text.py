"""Names, titles and colours, as people give them."""

import re
import unicodedata

from boteco.refusals import Malformed

MAX_NAME = 32
MAX_TITLE = 60
MAX_MESSAGE = 200
NO_NAME = "?"
"""In the place of someone who has deleted their account."""
COLORS = {
    "blue": "#6cb2ff",
    "orange": "#ffa14f",
    "green": "#7ed687",
    "purple": "#c29bff",
    "yellow": "#f7dd5a",
    "pink": "#ff9ccb",
    "teal": "#5fd9d0",
    "red": "#ff7070",
}

# These would reverse the text around a name.
_DIRECTION_OVERRIDES = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
# Letters, symbols and marks by category, but they draw nothing.
_BLANKS = frozenset("\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0")


def clean_name(typed: str) -> str:
    name = typed.strip()
    if len(name) > MAX_NAME:
        raise Malformed("name_too_long", f"A name has at most {MAX_NAME} characters.")
    if not is_legible(name):
        raise Malformed("name_empty", "A name is needed.")
    return _one_line(name)


def clean_title(typed: str) -> str:
    title = typed.strip()
    if len(title) > MAX_TITLE:
        raise Malformed("title_too_long", f"A title has at most {MAX_TITLE} characters.")
    return _one_line(title)


def clean_message(typed: str) -> str:
    message = " ".join(typed.split())
    if not 0 < len(message) <= MAX_MESSAGE:
        raise Malformed("bad_message", f"A message has 1 to {MAX_MESSAGE} characters.")
    return _one_line(message)


def clean_color(color: str) -> str:
    if color not in COLORS and not re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        raise Malformed("bad_color", f"A colour is #rrggbb or one of: {', '.join(COLORS)}.")
    return color


def is_control(character: str) -> bool:
    """Whether a character steers a screen or terminal instead of being shown."""
    category = unicodedata.category(character)
    return category in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_OVERRIDES


def is_blank(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "Z" or category in ("Cc", "Cf") or character in _BLANKS


def is_legible(text: str) -> bool:
    return any(map(_is_visible, text))


def _is_visible(character: str) -> bool:
    """On its own, which an accent is not."""
    return not is_blank(character) and unicodedata.category(character)[0] != "M"


def _one_line(text: str) -> str:
    if any(map(is_control, text)):
        raise Malformed("bad_text", "Text is one line, with no control characters.")
    return text
