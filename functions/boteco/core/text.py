"""Cleaning and comparing the names, titles, messages and colours that people type."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count, filterfalse

from boteco.core.errors import Malformed

MAX_NAME = 32
MAX_TITLE = 60
MAX_MESSAGE = 200
NO_NAME = "?"
"""It replaces the name of someone who has deleted their account."""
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
# With the named colours, these are enough for the largest party.
_MORE_COLORS = (
    "#c8f08a", "#d9b48f", "#9fa8c9", "#f5f0e1", "#e070e0", "#b5e6ff",
    "#b8b83c", "#3cb4a0", "#d98a96", "#8a80ff", "#3cc8ff", "#a0b496",
)  # fmt: skip
PALETTE = (*COLORS, *_MORE_COLORS)

# These would reverse the text around a name.
_DIRECTION_OVERRIDES = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
# Phones wrap a name in these when it is copied from their contacts. U+202E is not one of them.
_PASTED_WRAPPERS = dict.fromkeys([*range(0x202A, 0x202E), *range(0x2066, 0x206A)])
# Unicode classes these as letters, symbols or marks, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]"
)


def clean_name(typed: str) -> str:
    name = _strip(typed)
    if len(name) > MAX_NAME:
        raise Malformed("name_too_long", f"A name has at most {MAX_NAME} characters.")
    if not is_legible(name) or reads_as_deleted(name):
        raise Malformed("name_empty", "A name is needed.")
    return _require_one_line(name)


def clean_title(typed: str) -> str:
    title = _strip(typed)
    if len(title) > MAX_TITLE:
        raise Malformed("title_too_long", f"A title has at most {MAX_TITLE} characters.")
    return title if is_legible(_require_one_line(title)) else ""


def clean_message(typed: str) -> str:
    message = " ".join(_strip(typed).split())
    if len(message) > MAX_MESSAGE or not is_legible(message):
        raise Malformed("bad_message", f"A message has 1 to {MAX_MESSAGE} characters.")
    return _require_one_line(message)


def clean_color(color: str) -> str:
    if color not in COLORS and not re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        raise Malformed("bad_color", f"A colour is #rrggbb or one of: {', '.join(COLORS)}.")
    return color


def reads_as_deleted(name: str) -> bool:
    return bool(re.fullmatch(rf"{re.escape(NO_NAME)}\d*", visible_part(name)))


def is_control(character: str) -> bool:
    """Whether a character steers a screen or terminal instead of being shown."""
    category = unicodedata.category(character)
    return category in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_OVERRIDES


def visible_part(text: str) -> str:
    """Returns the text without spacing, invisible characters or differences of width."""
    return "".join(filterfalse(_is_blank, unicodedata.normalize("NFKC", text)))


def is_legible(text: str) -> bool:
    return any(map(_is_visible, text))


def _strip(typed: str) -> str:
    return typed.translate(_PASTED_WRAPPERS).strip()


def _is_blank(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "Z" or category in ("Cc", "Cf") or bool(_BLANKS.match(character))


def _is_visible(character: str) -> bool:
    """Whether it shows on its own, which an accent does not."""
    return not _is_blank(character) and unicodedata.category(character)[0] != "M"


def _require_one_line(text: str) -> str:
    if any(map(is_control, text)):
        raise Malformed("bad_text", "Text is one line, with no control characters.")
    return text


# Cyrillic and Greek letters that are drawn as Latin ones are.
_TO_LATIN = str.maketrans(
    "АВСЕНІЈКМОРЅТХУасеһіјорԛѕԝху" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαινορυ",
    "ABCEHIJKMOPSTXYacehijopqswxy" + "ABEZHIKMNOPTYXaivopu",
)


_TO_ONE_SHAPE = str.maketrans("I|0", "llO")


def unique_name(names: Iterable[str], wish: str) -> str:
    """Returns the wished name, with a number added if it looks like one of `names`."""
    taken, suffixes = set().union(*map(_readings, names)), (f" {n}" for n in count(2))
    numbered = (wish[: MAX_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(name for name in chain([wish], numbered) if taken.isdisjoint(_readings(name)))


def _readings(name: str) -> set[tuple[str, str]]:
    """Returns what a glance could take the name for, by its letters or by their shapes."""
    visible = visible_part(name)
    latin = visible.translate(_TO_LATIN)
    return {
        ("letters", visible.casefold()),
        ("letters", latin.casefold()),
        ("shapes", latin.translate(_TO_ONE_SHAPE)),
    }
