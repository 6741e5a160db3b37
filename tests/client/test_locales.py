import ast
import re
from string import Formatter

import pytest

from boteco.games.registry import GAMES
from boteco_client.locales import LANGUAGES, Words, catalogue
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
    for file in (file for folder in folders for file in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                yield ast.unparse(node.func).rpartition(".")[2], node.args[0].value


def test_every_refusal_has_words():
    codes = {code for name, code in calls_in("functions/boteco", "client") if name in REFUSALS}
    assert "not_your_turn" in codes
    prefixes = ["refusal", *(f"{game}.refusal" for game in GAMES)]
    strings = catalogue("en")
    assert not [c for c in codes if not any(f"{prefix}.{c}" in strings for prefix in prefixes)]


def test_every_string_that_the_code_names_exists():
    keys = {key for name, key in calls_in("client") if name in ("t", "_t")}
    assert "home.join" in keys
    strings = catalogue("en")
    assert not [key for key in keys if key not in strings and f"{key}.other" not in strings]


def test_a_name_is_never_read_as_a_template():
    assert Words()("result.won", count=1, names="{count} {0}") == "{count} {0} wins!"


def patterns_in_code():
    """Every string in the client that could be a key, with a wildcard for each `{}` in it."""
    for file in (ROOT / "client").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield re.escape(node.value)
            elif isinstance(node, ast.JoinedStr):
                fixed = [p.value if isinstance(p, ast.Constant) else None for p in node.values]
                if re.search("[a-z]", "".join(filter(None, fixed))):
                    yield "".join(r"[\w.]+" if part is None else re.escape(part) for part in fixed)


def test_no_string_is_unused():
    used = re.compile("|".join(set(patterns_in_code())))
    raised = {
        code
        for name, code in calls_in("functions/boteco", "client")
        if name in REFUSALS | {"__init__"}
    }
    for key in catalogue("en"):
        assert used.fullmatch(re.sub(r"\.(one|other)$", "", key)) or used.fullmatch(key), key
        assert "refusal." not in key or key.rpartition(".")[2] in raised, key


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_string_with_the_same_blanks(language):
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
    said = [Words(language)("table.cards", count=0) for language in LANGUAGES]
    assert said == ["0 cards", "0 cartas", "0 cartas", "0 carte"]
