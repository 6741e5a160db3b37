import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.core.errors import Malformed
from boteco.games.roti.deck import BUILT_IN, TYPES, built_in, parse_deck, read_deck
from boteco.games.roti.spans import Span, expand, to_plain_text, without_controls
from tests.support.command import invoke
from tests.support.examples import examples
from tests.support.processes import ROOT

DECKS = ROOT / "tests" / "decks"
CLEAN = (DECKS / "clean.json").read_text(encoding="utf-8")
NAMES = ["Ana", "Bia", "Caio"]
TEMPLATE_FRAGMENTS = [
    "{",
    "}",
    "|",
    "<",
    ">",
    "/",
    "b",
    "j2",
    "{b1-3}",
    "<b>",
    "<script>",
    "&#",
    "0;",
    "<!--",
    " ",
    "é",
]


def render(content, seed=0, names=NAMES):
    return to_plain_text(expand(content, names, Random(seed)))


def deal_with_cli(name):
    done = invoke(
        "deck", "deal", DECKS / f"{name}.json", "--players", "Ana,Bia,Caio", "--seed", "7", "--json"
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_untidy_files_deal_the_same_cards_as_the_clean_one():
    clean = deal_with_cli("clean")
    assert len(clean) == 6
    assert "Qui a déjà raté un train prend 2🍺." in [card["text"] for card in clean]
    for name in ("notepad-bom-crlf", "windows-1252", "trailing-commas", "loosely-typed"):
        assert deal_with_cli(name) == clean


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        f"// mine\n/* all\nmine */{CLEAN}// end".encode(),
        CLEAN.replace('"skipTurn": 0', '"SKIPTURN": "0"').replace('"cards"', '"Cards"').encode(),
    ],
)
def test_encodings_comments_and_letter_case_do_not_change_a_deck(raw):
    assert read_deck(raw) == read_deck(CLEAN.encode())


def test_check_warns_of_template_typos_and_names_the_card():
    done = invoke("deck", "check", DECKS / "template-typos.json")
    assert done.exit_code == 0
    for warning in ("card 1: {b2}", "card 1: {1-3}", "card 2: {j4}", "card 2: {b3-1} is reversed"):
        assert warning in done.stdout
    assert render("Prends {b2} puis b{1-3} {j4}") == "Prends {b2} puis b{1-3} {j4}"
    assert {render("{b3-1}", seed) for seed in range(40)} == {"1🍺", "2🍺", "3🍺"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing-comma", "line 5, column 5: a comma"),
        ("no-cards", "no cards"),
        ("an-index-not-a-deck", "not a deck"),
    ],
)
def test_check_refuses_a_broken_file_with_the_cause(name, cause):
    done = invoke("deck", "check", DECKS / f"{name}.json")
    assert (done.exit_code, cause in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("", "empty"),
        (" " * 300_000, "256 KiB"),
        ("[" * 100_000, "not JSON"),
        ('{"cards": [{"content": "a", "count": 2001}]}', "2000 cards"),
        ('{"cards": [{"content": "a", "count": -1}]}', 'card 1: "count" .-1. must'),
        ('{"cards": [{"content": "a"}, {"type": "spin"}]}', "card 2"),
        ('{"cards": [{"content": "a", "content": "b"}]}', "twice"),
        (json.dumps({"cards": [{"content": "a" * 1001}]}), "1000 characters"),
        (json.dumps({"cards": [{"content": "{a|" * 9 + "}" * 9}]}), "8 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_deck_that_is_broken_or_over_a_limit_is_refused_with_the_cause(raw, cause):
    with pytest.raises(Malformed, match=cause):
        read_deck(raw.encode())


@pytest.mark.parametrize(
    ("content", "dropped"),
    [
        ("Name a <fruit>, then a <Fruit> and a </town>", ["<fruit>", "</town>"]),
        ("<a href='x'>link</a> <!-- hm -->", ["<a href='x'>", "<!-- hm -->"]),
        ("<style>p{a|b}</style>!", ["<style>p{a|b}</style>"]),
        ("<B>a</B><br/><i class='fa fa-beer'></i> 1 < 2 <3 &lt;fruit&gt;", []),
    ],
)
def test_a_tag_that_will_not_show_gets_a_warning(content, dropped):
    warnings = parse_deck({"cards": [{"type": "action", "content": content}]}).warnings
    assert [(each.key, each.detail) for each in warnings] == [("dropped_tag", it) for it in dropped]


@pytest.mark.parametrize(("over", "keys"), [(0, []), (1, ["name_cut", "description_cut"])])
def test_a_name_or_description_that_is_cut_gets_a_warning(over, keys):
    info = {"nom": "n" * (60 + over), "description": "d" * (300 + over)}
    deck = parse_deck({"info": info, "cards": [{"type": "action", "content": "a"}]})
    assert [each.key for each in deck.warnings] == keys


def test_an_unknown_type_plays_with_a_warning():
    [warning] = parse_deck({"cards": [{"type": "dare", "content": "a"}]}).warnings
    assert '"dare" is unknown' in str(warning)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("a<BR/>b &amp; &lt;b&gt; 1 < 2 <3", "a\nb & <b> 1 < 2 <3"),
        ("<a href='x'>link</a><SCRIPT>alert(1)</script><style>p{}</style>!", "link!"),
        ("<i class='fa fa-beer'></i> **____**", "1🍺 **____**"),
        ("{| a |}{|}", " a {|}"),
        ("{{j1}|}, {b7-7}", "Ana, 7🍺"),
    ],
)
def test_tags_entities_and_braces_are_rendered(content, text):
    assert render(content) == text


def test_tags_style_names_but_names_are_never_tags_or_templates():
    spans = expand("<EM>{j1}</em><u>!</u>", ["<b>{b9-9}"], Random(0))
    assert spans == (Span("<b>{b9-9}", italic=True), Span("!", underline=True))


@examples(1500, deadline=500)
@given(
    st.lists(st.sampled_from(TEMPLATE_FRAGMENTS), max_size=150).map("".join) | st.text(max_size=300)
)
def test_no_text_crashes_or_hangs_the_parser(content):
    with suppress(Malformed):
        assert "\x00" not in render(without_controls(content))


@pytest.mark.parametrize("name", BUILT_IN.values())
def test_a_built_in_deck_has_no_warnings_and_uses_every_type_and_template(name):
    deck = built_in(name)
    text = " ".join(card.content for card in deck.cards)
    assert (deck.warnings, {card.type for card in deck.cards}) == ((), set(TYPES))
    assert len({card.content for card in deck.cards}) >= 60
    assert all(template in text for template in ("{b}", "{b1-2}", "{j1}", "{j2}", "{j3}", "|"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_deck_of_any_one_card_reads_the_same_however_it_is_saved(encoding):
    for card in (card for name in BUILT_IN.values() for card in built_in(name).cards):
        content = card.content.encode(encoding, "ignore").decode(encoding)
        text = json.dumps({"cards": [{"content": content}]}, ensure_ascii=False, indent=2)
        assert read_deck(text.encode(encoding)) == parse_deck(json.loads(text))


def test_an_image_is_refused_as_not_text():
    with pytest.raises(Malformed, match="not a text file"):
        read_deck((ROOT / "docs" / "images" / "games.png").read_bytes()[:9999])
