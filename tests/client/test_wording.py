"""What `docs/translating.md` asks of the strings."""

import re

import pytest

from boteco.games.records import Record, replay
from boteco_client.locales import LANGUAGES, Translator, catalogue
from boteco_client.locales.narration import explain, narrate
from boteco_client.ui.games import layout_for
from tests.support.processes import ROOT

EN = Translator()


def strings_with(pattern, language):
    strings = catalogue(language).items()
    return {key: found[0] for key, text in strings if (found := re.search(pattern, text))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_string_has_a_word_that_is_ruled_out(language):
    page = (ROOT / "docs" / "translating.md").read_text(encoding="utf-8")
    [row] = re.findall(rf"(?m)^\| `{language}` (.+)", page)
    words = "|".join(re.findall("`(.+?)`", row))
    found = strings_with(rf"(?i)\b({words})\b", language)
    assert {key: word for key, word in found.items() if not key.startswith("bot_line.")} == {}


def test_french_punctuation_never_starts_a_line():
    assert strings_with(r"[^\xa0][:;!?%»]|«[^\xa0]", "fr") == {}


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.04, "less than 1 time in 10"),
        (0.1, "about 1 time in 10"),
        (0.94, "about 9 times in 10"),
        (0.96, "nearly every time"),
    ],
)
def test_a_hint_is_never_certain(chance, words):
    hint = {"move": {"type": "bid", "tricks": 1}, "reason": "exact", "chance": chance}
    assert explain(EN, "fodinha", hint) == f"Bid 1 trick. You make it {words}."


@pytest.mark.parametrize(
    ("game", "event", "words"),
    [
        ("fodinha", {"type": "dealt", "hand_size": 1}, "Ana deals 1 card each."),
        ("fodinha", {"type": "bid", "tricks": 2}, "Ana bids 2 tricks."),
        ("fodinha", {"type": "trick_taken", "tricks": 2}, "Ana takes 2 tricks at once."),
        (
            "mentiroso",
            {"type": "played", "count": 1, "rank": "K"},
            "Ana puts down 1 card, and says kings.",
        ),
    ],
)
def test_an_events_figure_has_its_unit(game, event, words):
    assert narrate(EN, game, event | {"seat": 0}, ["Ana"]) == words


@pytest.mark.parametrize(("scoring", "words"), [("lives", "0.4 lives"), ("points", "0.4 points")])
def test_the_coach_counts_in_what_the_game_is_played_for(scoring, words):
    record = Record(
        game="fodinha",
        players=("Ana", "Bia"),
        options={"scoring": scoring},
        first=0,
        shuffles=(),
        moves=(),
    )
    assert layout_for("fodinha").cost(EN, next(replay(record)).public, 0.4) == words


def test_a_fraction_is_written_as_each_language_writes_it():
    said = [Translator(language)("fodinha.lives", count=1.5) for language in LANGUAGES]
    assert said == ["1.5 lives", "1,5 vida", "1,5 vidas", "1,5 vie"]
    assert EN("fodinha.lives", count=1.0) == "1 life"
