import ast

from boteco.games.registry import GAMES
from boteco_client.locales import Words, catalogue
from tests.support.processes import ROOT

REFUSALS = {
    "Refusal",
    "Exhausted",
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
