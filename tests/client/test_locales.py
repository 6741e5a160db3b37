import ast
import re
from functools import cache
from string import Formatter
from zoneinfo import available_timezones

import pytest

from boteco.games.cards import RANKS, SUITS
from boteco.games.registry import GAMES
from boteco_client.locales import LANGUAGES, Translator, catalogue
from boteco_client.state.health import Status
from tests.support.processes import ROOT

REFUSALS = {
    "Refusal",
    "Exhausted",
    "Failed",
    "Malformed",
    "NotFound",
    "Forbidden",
    "Unauthenticated",
    "Unavailable",
}


def calls_in(*folders):
    for node in nodes_in(*folders):
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            yield ast.unparse(node.func).rpartition(".")[2], node.args[0].value


def test_every_refusal_has_a_string():
    codes = {code for name, code in calls_in("functions/boteco", "client") if name in REFUSALS}
    assert "not_your_turn" in codes
    prefixes = ["refusal", "scorekeeper.problem", *(f"{game}.refusal" for game in GAMES)]
    strings = catalogue("en")
    assert not [c for c in codes if not any(f"{prefix}.{c}" in strings for prefix in prefixes)]


def test_every_string_that_the_code_names_exists():
    keys = {key for name, key in calls_in("client") if name in ("t", "_t")}
    assert "home.join" in keys
    strings = catalogue("en")
    assert not [key for key in keys if key not in strings and f"{key}.other" not in strings]


def test_a_name_is_never_read_as_a_template():
    assert Translator()("result.won", count=1, names="{count} {0}") == "{count} {0} wins!"


def nodes_in(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return (node for file in files for node in ast.walk(ast.parse(file.read_text())))


@cache
def vocabulary():
    """The words that the code can put into a key: its strings, and its fields' names."""
    words = {*RANKS, *SUITS, *(status.name.lower() for status in Status)}
    words.update(zone.rpartition("/")[2] for zone in available_timezones())
    for script in (ROOT / "client" / "web").rglob("*.js"):
        words.update(re.findall(r'"([a-z_]+\.[a-z_.]+)"', script.read_text()))
    for node in nodes_in("functions/boteco", "client"):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            words.add(node.value)
        elif isinstance(node, ast.AnnAssign):
            words.add(ast.unparse(node.target))
    return words


@cache
def templates():
    """Each f-string of the client's that could make a key, with a group for each `{}` in it."""
    found = set()
    for node in nodes_in("client"):
        if isinstance(node, ast.JoinedStr):
            fixed = [part.value if isinstance(part, ast.Constant) else None for part in node.values]
            if re.search(r"[a-z]\.|\.[a-z]", "".join(filter(None, fixed))):
                found.add("".join(r"(\w+)" if part is None else re.escape(part) for part in fixed))
    # These are made in two steps.
    found.add(r"(\w+)\.option\.(\w+)(?:\.(\w+))?\.(?:label|help|zero)")
    found.add(r"(\w+)\.(?:advice|event|you)\.(\w+)_([a-z]+)")
    found.add(r"(\w+)\.(?:you|to_you)\.(\w+)")
    return [re.compile(each) for each in found]


def is_used(key):
    matches = filter(None, (template.fullmatch(key) for template in templates()))
    can_be_made = any({*filter(None, match.groups())} <= vocabulary() for match in matches)
    is_a_plural = key.endswith((".one", ".other")) and is_used(key.rpartition(".")[0])
    return key in vocabulary() or can_be_made or is_a_plural


def test_no_string_is_unused():
    assert [key for key in catalogue("en") if not is_used(key)] == []


def test_an_unused_string_is_detected_in_any_section():
    sections = {key.rpartition(".")[0] for key in catalogue("en")}
    assert [section for section in sections if is_used(f"{section}.never_used")] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_string_with_the_same_placeholders(language):
    def blanks(strings):
        fields = {
            key: {part[1] for part in Formatter().parse(text)} - {None}
            for key, text in strings.items()
        }
        return {
            key: names - {"count"} if key.endswith(".one") else names
            for key, names in fields.items()
        }

    assert blanks(catalogue(language)) == blanks(catalogue("en"))


def test_zero_is_singular_in_french_alone():
    said = [Translator(language)("table.cards", count=0) for language in LANGUAGES]
    assert said == ["0 cards", "0 cartas", "0 cartas", "0 carte"]
